"""The lesson pages with no server: building the site, and the Python that then runs in the browser."""
