"""A folder a page: settings, results (pure functions) and view."""
