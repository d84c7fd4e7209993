"""Time an audit of 30 data sets and 15 methods: ``python -m tests.benchmarks.audit``."""

import time

import numpy as np
import pandas as pd

import rsutils as rs


def grid():
    scores = pd.DataFrame(np.random.default_rng(0).uniform(70, 80, (30, 15))).round(1)
    ranks = scores.rank(axis=1, ascending=False)
    cells = scores.map("{} ± 1.2".format) + ranks.map(" ({:g})".format)
    rows = [["Dataset", *(f"m{j}" for j in scores)]]
    rows += [[f"d{i}", *row] for i, row in enumerate(cells.to_numpy())]
    rows += [["Average", *scores.mean().map("{:.1f}".format)]]
    return rows + [["Mean rank", *ranks.mean().map("{:.2f}".format)]]


def written(rows, separator, before="", after=""):
    return "\n".join(before + separator.join(row) + after for row in rows)


if __name__ == "__main__":
    rows = grid()
    forms = {
        "PDF text": written(rows, " "),
        "CSV": written(rows, ","),
        "Markdown": written([rows[0], ["-"] * 16, *rows[1:]], "|", "|", "|"),
        "HTML": written(rows, "<td>", "<tr><td>"),
        "LaTeX": written(rows, " & ", after=r" \\").replace("±", r"$\pm$"),
    }
    for name, text in forms.items():
        for _ in range(2):  # the first call also loads libraries
            start = time.process_time()
            repr(rs.audit(text, friedman="99.99", critical_difference="3.92"))
        print(f"{name}: {time.process_time() - start:.2f} s")
