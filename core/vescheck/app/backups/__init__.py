"""Backups of the data folder: made by the user or automatically, checked, and restored."""
