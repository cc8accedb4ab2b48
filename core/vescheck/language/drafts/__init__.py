"""Checking each figure in a draft against the record of the station that it is about."""
