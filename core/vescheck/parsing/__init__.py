"""The one grammar of numbers, units, positions and dates, for forms, sheets, questions, drafts and PDFs."""
