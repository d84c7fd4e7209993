"""Variable-granularity rough sets and the mixed entropy MQ, partly reconstructed.

J. Xu, C. Zhou, S. Xu et al., *Applied Intelligence* 54 (2024), doi:10.1007/s10489-023-05194-z.

Our copy of the paper has only its abstract, references and appendix. The five MQ measures are the
paper's, read from its proofs. The state function, the four radii and the search are our
reconstruction from the abstract, so their results are not the authors'. If you have the full
paper, pass its radius as ``radius=``.
"""

from rsutils.papers.variable_granularity.fisher import fisher_filter, fisher_scores
from rsutils.papers.variable_granularity.granulation import Granulation
from rsutils.papers.variable_granularity.radius import PERSPECTIVES, states
from rsutils.papers.variable_granularity.selection import select

__all__ = ["PERSPECTIVES", "Granulation", "fisher_filter", "fisher_scores", "select", "states"]
