"""Semi-supervised attribute reduction for hybrid data.

Z. Li, J. He, P. Wang and C.-F. Wen, *Artificial Intelligence Review* 57 (2024),
doi:10.1007/s10462-023-10642-w. Numbers of definitions refer to that paper.

Where the text available to us is silent, the conventions are ours: the distance between
unlabelled objects (see `distance`), 0/0 = 1 in every ratio, and the stopping test and tie rule of
`t3i`.
"""

from rsutils.papers.semi_supervised.definitions import (
    importance,
    importance_curves,
    is_coordinate,
    is_reduct,
    measures,
    positive_region,
    tolerance_classes,
)
from rsutils.papers.semi_supervised.distance import tolerance
from rsutils.papers.semi_supervised.selection import t3i

__all__ = [
    "importance",
    "importance_curves",
    "is_coordinate",
    "is_reduct",
    "measures",
    "positive_region",
    "t3i",
    "tolerance",
    "tolerance_classes",
]
