"""Sources, areas, stations and their figures, composed from a snapshot's three parts."""
