"""VES Check."""
