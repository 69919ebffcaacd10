"""The adaptive test itself, on NumPy and SciPy only. Start reading at `loop.py`."""
