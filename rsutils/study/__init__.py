"""Running an experiment and testing its result: folds, classifiers and rank tests."""

from importlib import import_module
from typing import Any

from rsutils.study.benchmarks import benchmark
from rsutils.study.classifiers import NearestNeighbours, boosted_trees
from rsutils.study.effects import Effect
from rsutils.study.grid import protocol, run_grid, seed
from rsutils.study.methods import as_many_as, on_all_rows, sweep, tuned
from rsutils.study.ranks import Comparison, compare, compare_ranks, rank_diagrams
from rsutils.study.results import Results
from rsutils.study.significance import critical_difference, p_text
from rsutils.study.validation import CrossValidation

__all__ = [
    "Comparison",
    "CrossValidation",
    "Effect",
    "NearestNeighbours",
    "Results",
    "as_many_as",
    "benchmark",
    "boosted_trees",
    "compare",
    "compare_ranks",
    "critical_difference",
    "on_all_rows",
    "p_text",
    "protocol",
    "rank_diagrams",
    "run_grid",
    "seed",
    "sweep",
    "tuned",
]


def __getattr__(name: str) -> Any:
    # A notebook's tools are at hand here too. They load late, since `report` stands on `study`.
    if name in ("Exhibits", "Ledger", "folded", "side_by_side"):
        return getattr(import_module("rsutils.report"), name)
    raise AttributeError(f"module 'rsutils.study' has no attribute {name!r}")
