"""Audits, claims and verdicts: pure functions, with no I/O and no clock."""
