"""One sounding being worked on."""
