"""Play-outs compiled with Numba, for the work that would take days in plain Python."""
