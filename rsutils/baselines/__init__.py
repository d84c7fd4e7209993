"""The methods that the papers compare against.

A name that ends in ``_like`` is a stand-in of our own design, from the same family as a method
whose text we could not read. Its scores say nothing about the original.
"""

from rsutils.baselines.chance import random_subset
from rsutils.baselines.redundancy import rnr_like
from rsutils.baselines.semi_supervised import mehar_like, sfse_like, shivam_like

__all__ = ["mehar_like", "random_subset", "rnr_like", "sfse_like", "shivam_like"]
