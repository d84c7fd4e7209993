"""Ways to break the definitions of notebook 01."""

BREAKAGES = {
    "Definition 3.5, the missing rate": (
        "Fraction(len(table) - len(labels(table)), len(table))",
        "Fraction(len(labels(table)), len(table))",
    ),
    "Definition 3.9, gaps": ("1 - 1 / m**gaps", "1 / m**gaps"),
    "Definition 3.10, the lower approximation": ("if near <= X}", "if near & X}"),
    "Definition 3.11, the pairs left together": ("and not alike(", "and alike("),
    "Definition 3.12, without the diagonal": (
        "for x in U for y in U if alike(",
        "for x in U for y in U if x != y and alike(",
    ),
    "Definition 4.1, too many": (
        "Fraction(len(positive_region(",
        "Fraction(1 + len(positive_region(",
    ),
    "Definition 4.9, the sign": ("log2(n / s)", "log2(s / n)"),
    "Definition 4.11, the sign": ("log2(s / c)", "log2(c / s)"),
    "Definition 4.11, the whole": ("log2(s / c)", "log2(n / c)"),
    "Definition 4.19, the complement": ("s * (n - s)", "s * n"),
    "Definition 4.21, the sign": ("c * (s - c)", "c * (c - s)"),
    "Definition 4.21, the whole": ("c * (s - c)", "c * (n - c)"),
    "0/0": ("return 1 if top == bottom == 0", "return 0 if top == bottom == 0"),
    "the ratios, upside down": ("else top / bottom", "else bottom / top if top else 9"),
    "Section 5.3, the critical difference": (
        "rsutils.study.critical_difference",
        lambda real, k, **options: real(k + 1, **options),
    ),
    "Definition 6.1, as in Section 2": ("= positive_region, ind", "= tolerance_classes, ind"),
    "Section 6.2, the sum": ("sum(range(p, c + 1))", "sum(range(p, c))"),
}
