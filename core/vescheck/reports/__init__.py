"""Answers and findings as documents: text, HTML and Word, with citations."""
