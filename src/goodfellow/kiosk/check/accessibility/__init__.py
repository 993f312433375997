"""What would hinder an older customer: small targets, faint or small text, short timeouts, many taps."""
