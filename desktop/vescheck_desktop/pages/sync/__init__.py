"""Syncing with Sanity, and handing snapshots from the office to the field."""
