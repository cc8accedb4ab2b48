"""Raw soundings: field checks, forward model, inversion and uncertainty."""
