"""The hot loops, over flat arrays. `compiler` says how they are written and run."""
