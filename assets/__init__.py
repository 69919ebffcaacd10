"""Style sheet, page template, scripts, pictures and small data files."""
