"""Growing and correcting the reference: surveys, marks, decisions and boreholes, each drafted, reviewed and saved."""
