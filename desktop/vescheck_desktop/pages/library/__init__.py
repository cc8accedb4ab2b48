"""The Library page: stations, areas, sources and the map."""
