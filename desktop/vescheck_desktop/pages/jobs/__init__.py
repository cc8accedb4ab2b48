"""The Jobs page: a survey from its sheets to its report."""
