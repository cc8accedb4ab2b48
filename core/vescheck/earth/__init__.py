"""What every other package means by a position, a layer, a lithology and a geological setting."""
