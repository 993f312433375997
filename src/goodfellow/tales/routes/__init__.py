"""Tales over HTTP and WebSockets. Each route reaches only its caller's household."""
