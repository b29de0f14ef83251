"""Exact signs, and the small linear algebra that the other kernels share."""
