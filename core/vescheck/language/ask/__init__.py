"""From a question in English or Nigerian Pidgin to a typed question."""
