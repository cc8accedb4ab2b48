"""Checking figures in running text: the number guard, the draft check and Explain."""
