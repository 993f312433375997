"""Who is calling, and whose data they may see: tokens, paired devices and the PIN."""
