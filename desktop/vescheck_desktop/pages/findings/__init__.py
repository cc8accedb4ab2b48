"""The Findings page: inconsistencies in the sources, and the conflict history."""
