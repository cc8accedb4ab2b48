"""Reading people's files: tables, field sheets, layer tables and PDFs."""
