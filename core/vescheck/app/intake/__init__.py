"""Getting work into a job: sheets, positions and other programs' models, in any order."""
