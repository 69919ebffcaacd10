"""The pages: for each, a script that `panel serve` runs and the text that it shows."""
