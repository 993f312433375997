"""A drawn kiosk to practise on, and a generator of many more."""
