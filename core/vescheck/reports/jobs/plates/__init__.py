"""What a job's sections, maps and logs show, as plain values for a front end to draw."""
