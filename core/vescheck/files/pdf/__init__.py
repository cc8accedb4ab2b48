"""A PDF's words with their places, and the paragraphs and tables that they make."""
