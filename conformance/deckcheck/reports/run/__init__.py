"""Reports of a run of the matrix."""
