"""Windows, cells, complexes and their measures, with `Arrangement` as a thin front."""
