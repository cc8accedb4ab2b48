"""The command line. Qt is loaded only by a command that draws."""
