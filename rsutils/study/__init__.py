"""Running an experiment and recording it: folds, rank tests, exhibits and the claim ledger."""

from rsutils.study.classifiers import NearestNeighbours, boosted_trees
from rsutils.study.exhibits import Exhibits, folded, side_by_side
from rsutils.study.grid import protocol, run_grid
from rsutils.study.ledger import Ledger
from rsutils.study.ranks import Comparison, compare, critical_difference
from rsutils.study.validation import CrossValidation

__all__ = [
    "Comparison",
    "CrossValidation",
    "Exhibits",
    "Ledger",
    "NearestNeighbours",
    "boosted_trees",
    "compare",
    "critical_difference",
    "folded",
    "protocol",
    "run_grid",
    "side_by_side",
]
