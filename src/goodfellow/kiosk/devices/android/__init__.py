"""An Android kiosk, worked through adb."""
