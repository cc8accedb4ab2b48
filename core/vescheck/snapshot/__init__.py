"""The signed snapshot: its format, signatures and trusted keys."""
