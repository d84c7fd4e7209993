"""Ways to break the definitions of notebook 04."""

PACKAGE = "rsutils.papers.cost_sensitive"


def same_prices(real, made, seed):
    return dict.fromkeys(real(made, seed), 1)


BREAKAGES = {
    "Section 2.1, one tail only": ("stats.norm.cdf(-sigmas)", "stats.norm.cdf(0)"),
    "Definition 3, the median": ("precision * X.mean()", "precision * X.median()"),
    "Definition 8, far for near": (
        "<= 2 * S.errors[a] + 1e-12",
        "> 2 * S.errors[a] + 1e-12",
    ),
    "Definition 9, the lower approximation": (
        "neighbours(S, B, x) <= X",
        "neighbours(S, B, x) & X",
    ),
    "Definition 10, the same class": ("S.label[y] != S.label[x]", "S.label[y] == S.label[x]"),
    "Definition 13, a sum over all objects": (
        "for x in positive_region(S, S.errors))",
        "for x in S.rows)",
    ),
    "Algorithm 1 deletes nothing": ("B = without(B, a)", "pass"),
    "backtracking skips a test": ("later[i + 1 :]", "later[i + 2 :]"),
    "Step 5, equal prices": (f"{PACKAGE}.Instruments.random_costs", same_prices),
}
