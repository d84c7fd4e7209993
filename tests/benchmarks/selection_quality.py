"""How well `RoughSetSelector` selects, against all attributes and as many by mutual information.

The method was designed on every other data set, in alphabetical order, and is judged on the rest.
Run with `uv run python -m tests.benchmarks.selection_quality [design]`.
"""

import sys
from functools import cache

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.feature_selection import mutual_info_classif

import rsutils as rs
from rsutils import study

# Left out: the microarrays, a decision that is a measurement, and a table that is trivial.
OTHERS = {"colon", "lymphoma", "prostate", "srbct", "auto_mpg", "acute_nephritis"}
NAMES = [name for name in rs.list_datasets() if name not in OTHERS]
DESIGN, HELD_OUT = NAMES[::2], NAMES[1::2]


def by_information(table, size):
    medians = np.nan_to_num(np.ma.median(np.ma.masked_invalid(table.values), axis=0).filled(0))
    X = np.where(np.isnan(table.values), np.where(table.is_categorical, -1, medians), table.values)
    scores = mutual_info_classif(
        X, table.labels, discrete_features=table.is_categorical, random_state=0
    )
    return [table.attributes[a] for a in np.argsort(-scores, kind="stable")[:size]]


def scores(name, repeats=3):
    table, ours = rs.load_dataset(name).sample(2000), cache(rs.select_attributes)
    classifiers = {
        "5-NN": study.NearestNeighbours(5),
        "trees": ExtraTreesClassifier(50, random_state=0),
    }
    methods = {
        "all": table.attributes,
        "ours": ours,
        "information": lambda t: by_information(t, len(ours(t))),
    }
    return study.CrossValidation(table, classifiers, repeats=repeats).accuracy(methods)


if __name__ == "__main__":
    found = study.run_grid(
        scores, {name: name for name in (DESIGN if "design" in sys.argv else HELD_OUT)}
    )
    table = 100 * found.pivot_table("accuracy", "data", "method", sort=False)
    sizes = found.pivot_table("size", "data", "method", sort=False)
    table = table.assign(
        attributes=sizes["all"], kept=sizes["ours"], share=100 * sizes["ours"] / sizes["all"]
    )
    table.loc["mean"] = table.mean()
    print(table.round(1).to_string())
