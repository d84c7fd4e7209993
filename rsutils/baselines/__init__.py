"""The methods that the papers compare against.

A name that ends in ``_like`` is a stand-in of our own making, from the same family as a method
whose text we could not read. Its scores say nothing about the original.
"""

from rsutils.baselines.chance import random_subset
from rsutils.baselines.fuzzy import fmi_like, fnrs_like, fuzzy_rough_quickreduct
from rsutils.baselines.neighbourhood import (
    nmi_like,
    nrs_like,
    nsi_like,
    variable_precision,
    wnrs_like,
)
from rsutils.baselines.rankers import fisher_score, mrmr, relieff, rnr_like
from rsutils.baselines.semi_supervised import mehar_like, sfse_like, shivam_like

__all__ = [
    "fisher_score",
    "fmi_like",
    "fnrs_like",
    "fuzzy_rough_quickreduct",
    "mehar_like",
    "mrmr",
    "nmi_like",
    "nrs_like",
    "nsi_like",
    "random_subset",
    "relieff",
    "rnr_like",
    "sfse_like",
    "shivam_like",
    "variable_precision",
    "wnrs_like",
]
