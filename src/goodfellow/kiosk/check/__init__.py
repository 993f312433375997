"""`kiosk check`: placing a list of orders on kiosks, and comparing each total with the one expected."""
