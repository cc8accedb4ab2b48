"""Field sheets and layer tables, read from grids."""
