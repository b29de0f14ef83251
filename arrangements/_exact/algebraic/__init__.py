"""Real algebraic numbers: irrationals such as √5 and cos(2π/7), held exactly.

    fields        number fields, as towers of extensions, and polynomials in their generators
    elements      their elements, which stand beside int and Fraction in arithmetic
    functions     roots, cosines and the like, with limits on their size
    expressions   numbers given as text or in SymPy
    primes        primes modulo which a field's generators have values
    residues      maps from a field's integers to the integers modulo a prime

FLINT does the polynomial arithmetic. It loads with the first irrational number.
"""
