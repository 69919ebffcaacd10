"""Users' files, and the built-in and downloadable data sets."""
