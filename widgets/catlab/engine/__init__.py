"""The adaptive test itself, on NumPy alone. Start reading at `loop.py`."""
