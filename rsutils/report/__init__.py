"""Reporting a result: the claim ledger, a notebook's exhibits, and running notebooks."""

from rsutils.report.exhibits import Exhibits, folded, side_by_side
from rsutils.report.ledger import Ledger

__all__ = ["Exhibits", "Ledger", "folded", "side_by_side"]
