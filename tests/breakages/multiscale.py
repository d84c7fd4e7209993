"""Ways to break the definitions of notebook 03."""

PACKAGE = "rsutils.papers.multiscale"

BREAKAGES = {
    "Definition 3, blocks": (
        "groups[row].add(x)",
        "groups[hash(row[-1]) % 2].add(x)",
    ),
    "Definition 1, the lower approximation": ("if block <= X for", "if block & X for"),
    "Definition 2, finer": ("any(block <= other for", "any(block >= other for"),
    "Definition 4, consistency": (
        "finer(blocks(scales, K), classes(scales))",
        "finer(blocks(scales, K), classes(scales)) != (K[0] == 2)",
    ),
    "Equation 7, the generalized decision": (
        f"{PACKAGE}.MultiScaleTable.generalized",
        lambda real, scales: scales,
    ),
    "Definition 7, the order": (
        "all(mine <= theirs for mine, theirs in zip(K, L, strict=True))",
        "sum(K) <= sum(L)",
    ),
    "Definition 8, maximal": ("sorted(candidates, reverse=True)", "sorted(candidates)"),
    "Definition 10, condition C3": ("0 <= b - a <= 1", "0 <= b - a <= 2"),
    "Definition 11, the positive region": (
        "positive_region(scales, K) == positive_region(scales, (1,) * len(K))",
        "positive_region(scales, K) == positive_region(scales, scales.levels)",
    ),
    "the complement model takes the first combination": ("chain))[-1]", "chain))[0]"),
    "the complement model climbs too far": ("list(takewhile(ok, chain))", "chain"),
    "stepwise selection stops a level short": ("[i] < levels[i] and", "[i] < levels[i] - 1 and"),
}
