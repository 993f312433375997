"""The adb face: any kiosk as an Android device that `adb connect` accepts."""
