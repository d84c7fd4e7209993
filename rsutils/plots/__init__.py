"""Drawing, by subject. Each function draws and returns; the caller shows or saves."""

from rsutils.plots.diagrams import flow_chart
from rsutils.plots.experiments import dots, panels, roc_curves, search_path
from rsutils.plots.granules import matrices, neighbour_graph, partitions, scatter_with_boxes
from rsutils.plots.lattices import hasse_diagram
from rsutils.plots.ranks import rank_diagram
from rsutils.plots.style import row_of_axes, use_style

__all__ = [
    "dots",
    "flow_chart",
    "hasse_diagram",
    "matrices",
    "neighbour_graph",
    "panels",
    "partitions",
    "rank_diagram",
    "roc_curves",
    "row_of_axes",
    "scatter_with_boxes",
    "search_path",
    "use_style",
]
