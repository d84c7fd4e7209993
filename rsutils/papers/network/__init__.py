"""Three-way rules on a network.

M. Fan, S. Luo and J. Li, "Network rule extraction under the network formal context based on
three-way decision", *Applied Intelligence* (2022), doi:10.1007/s10489-022-03672-4. Numbers of
definitions refer to that paper.

The text available to us lacks the displayed formulas and the algorithm boxes. They are
reconstructed from its prose and its printed numbers. The automatic coding is our own design.
"""

from rsutils.papers.network.coding import code_automatically, code_by_thresholds
from rsutils.papers.network.contacts import (
    contacts,
    neighbours,
    sequential_measures,
    suspected_cases,
)
from rsutils.papers.network.context import NetworkContext, WeakConcept
from rsutils.papers.network.formulas import Formula, Rule
from rsutils.papers.network.rules import extract_rules, measure_rules, reduce_rules
from rsutils.papers.network.similarity import similarity_network

__all__ = [
    "Formula",
    "NetworkContext",
    "Rule",
    "WeakConcept",
    "code_automatically",
    "code_by_thresholds",
    "contacts",
    "extract_rules",
    "measure_rules",
    "neighbours",
    "reduce_rules",
    "sequential_measures",
    "similarity_network",
    "suspected_cases",
]
