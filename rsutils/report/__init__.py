"""Reporting a result: the claim ledger, a notebook's exhibits, and running notebooks."""

from rsutils.report.exhibits import Exhibits
from rsutils.report.judging import made_up
from rsutils.report.ledger import Ledger
from rsutils.report.shown import folded, side_by_side

__all__ = ["Exhibits", "Ledger", "folded", "made_up", "side_by_side"]
