"""The Check page: a reading and a place in, a cited verdict out."""
