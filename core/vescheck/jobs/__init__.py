"""The user's own work, in SQLite."""
