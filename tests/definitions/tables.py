"""Small tables with everything that goes wrong: ties, gaps, constant columns, conflicting rows."""

from itertools import combinations

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import rsutils as rs

NUMBERS = [0, 0.1, 0.2, 0.3, 0.5, 1, 5.1, 5.2, -1]
thetas = st.sampled_from([0, 0.1, 0.2, 1 / 3, 0.5, 2 / 3, 0.75, 0.9, 1])


@st.composite
def hybrid_tables(draw, rows=10, columns=4, gaps=True, unlabelled=True):
    size = draw(st.integers(1, rows))

    def column(values, missing):
        pool = [*values[: draw(st.integers(1, len(values)))], *[np.nan] * missing]
        return draw(st.lists(st.sampled_from(pool), min_size=size, max_size=size))

    frame, categorical = {}, []
    for name in "abcefghijk"[: draw(st.integers(1, columns))]:
        if draw(st.booleans()):
            categorical.append(name)
        frame[name] = column(list("pqrs") if name in categorical else NUMBERS, gaps)
    frame["d"] = ["A", *column(list("BAC"), 2 * unlabelled)[1:]]
    return rs.DecisionTable(pd.DataFrame(frame).rename(index="u{}".format), "d", categorical, [])


def random_table(seed, rows, classes=3):
    """Too large for Hypothesis to build, and large enough to need several words and tiles."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 3)).round(1), columns=list("abc"))
    frame["e"] = rng.choice(list("pqrstu"), rows)
    frame["d"] = (frame["a"] + rng.normal(size=rows)).round() % classes
    return rs.DecisionTable(frame.mask(rng.random(frame.shape) < [0.1, 0, 0.02, 0.1, 0.3]), "d")


def says_something(table):
    """Whether a labelled row has a known value."""
    return not np.isnan(table.values[table.labels >= 0]).all()


def subsets(attributes):
    return [list(s) for size in range(len(attributes) + 1) for s in combinations(attributes, size)]
