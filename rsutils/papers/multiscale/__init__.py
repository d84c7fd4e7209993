"""Optimal scale combinations of multi-scale decision tables, consistent or not.

Y. Zhu and B. Yang, *Soft Computing* (2022), doi:10.1007/s00500-022-07102-y.

A *combination* is a tuple with one level for each attribute, level 1 being the finest. It is
*optimal* if it is acceptable and no coarser one is. The answers are the paper's. The way they are
found is not: it tests combinations one by one, and we search over clauses.
"""

from rsutils.papers.multiscale.models import (
    complement_model,
    is_acceptable,
    lattice_model,
    stepwise_model,
)
from rsutils.papers.multiscale.table import MultiScaleTable

__all__ = [
    "MultiScaleTable",
    "complement_model",
    "is_acceptable",
    "lattice_model",
    "stepwise_model",
]
