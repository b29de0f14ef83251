"""What runs a kernel: the interpreter, Numba, and the cache of compiled code."""
