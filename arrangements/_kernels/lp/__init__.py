"""Small linear and quadratic programs, whose answers are proved."""
