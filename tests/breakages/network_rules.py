"""Ways to break the definitions of notebook 05."""

PACKAGE = "rsutils.papers.network"


def swapped(real, context, rules):
    found = real(context, rules)
    return found.assign(confidence=found["coverage"], coverage=found["confidence"])


def without_a_backward_rule(real, *args, **options):
    return real(*args, **options).iloc[1:]


BREAKAGES = {
    "Definition 7, the network is turned over": (
        "G = nx.from_pandas_adjacency(LINKS.rename(columns=int))",
        "G = nx.complement(nx.from_pandas_adjacency(LINKS.rename(columns=int)))",
    ),
    "Definition 8, unsure is taken for yes in an extent": (
        "all(table.at[x, a] == v for a in attributes)",
        "all(table.at[x, a] in (v, 0) for a in attributes)",
    ),
    "Definition 8, the intent has the opposite sign": (
        "all(table.at[x, a] == v for x in nodes)",
        "all(table.at[x, a] == -v for x in nodes)",
    ),
    "Definition 9, an edge has no weight of its own": ("1 + len(intent(", "len(intent("),
    "Definitions 18 and 19 are exchanged": (f"{PACKAGE}.measure_rules", swapped),
    "Algorithm 1 has no backward rule for 0": (
        "v, True) for v in (1, -1, 0)]",
        "v, True) for v in (1, -1)]",
    ),
    "Algorithm 1 loses its first rule": (f"{PACKAGE}.extract_rules", without_a_backward_rule),
    "Definition 20, a literal goes if the confidence changes": (
        "mu(rest) == mu(kept)",
        "mu(rest) != mu(kept)",
    ),
    "Definition 21, one pass is taken for all forms": ('[rule], "all")', '[rule], "equal")'),
    "Table 3, the files lose a row and a column": (
        "t.frame.shape for name",
        "t.X[1:].shape for name",
    ),
    "Table 4, the codes of chest pain": ('("cp == 1", "cp == 0")', '("cp == 0", "cp == 1")'),
    "Table 5, a mistyped line": ('[1, 1, "39.7057"', '["0.1", 1, "9.7057"'),
    "Table 6, a mistyped value": ("0.875 8.5139", "0.875 18.5139"),
    "Table 7, a mistyped score": ("0.77, 77.45", "0.17, 17.45"),
}
