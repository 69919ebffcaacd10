"""What is computed with the engine: lesson samples, calibration, post-hoc CATs, comparisons."""
