"""The dialogs that change the reference, which several pages open."""
