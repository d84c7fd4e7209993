"""Checking a paper's printed table of results against itself."""

from rsutils.report.audits.accuracies import can_occur
from rsutils.report.audits.auditing import audit
from rsutils.report.audits.pasting import pasted_results, pasted_table
from rsutils.report.audits.result import Audit

__all__ = ["Audit", "audit", "can_occur", "pasted_results", "pasted_table"]
