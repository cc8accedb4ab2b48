"""Papers and old reports on their way into the library."""
