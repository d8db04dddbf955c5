"""Whether classes are real: against noise, under resampling, and row by row."""
