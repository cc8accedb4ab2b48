"""From what people type to a typed question."""
