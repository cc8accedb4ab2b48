"""The window and the command line. They show what the core decides, and are private to the project."""
