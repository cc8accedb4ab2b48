"""Nigeria's towns, local government areas and outlines, as they ship with the program."""
