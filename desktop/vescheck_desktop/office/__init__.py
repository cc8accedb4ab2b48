"""What the office does to the reference: the dialogs, and their places on Library and Findings."""
