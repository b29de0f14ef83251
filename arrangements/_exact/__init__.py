"""Numbers in, exact rows out. Nothing here rounds unless its name says so."""
