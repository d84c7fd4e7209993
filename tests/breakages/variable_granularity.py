"""Ways to break the definitions of notebook 02."""

BREAKAGES = {
    "the lower approximation": ("if N[x] <= X}", "if N[x] >= X}"),
    "the radius": ('(1 + s if mood == "pessimistic"', '(1 - s if mood == "pessimistic"'),
    "Equation 33, the sign": ("return -dependency(N, E) *", "return dependency(N, E) *"),
    "Equation 34, the exponents": ("(p**g2 * q**g1)", "(p**g1 * q**g2)"),
    "Equation 35, the first factor": ("(n**g2 * c **", "(n**g1 * c **"),
    "Equation 36, the weight": ("-(g1 + g2) * fmean", "-(1 + g2) * fmean"),
    "Equation 38, without the classmates": ("(len(E[x] & N[x]) * len(N))", "(1 * len(N))"),
}
