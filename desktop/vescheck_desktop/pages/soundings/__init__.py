"""The Soundings page: from the field sheet to the verdict."""
