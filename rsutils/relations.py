"""Who is whose neighbour. Give one of these relations to `rs.Granules`."""

from rsutils.rough.custom import custom
from rsutils.rough.distances import ball, fuzzy, nearest
from rsutils.rough.relations import equal, within

__all__ = ["ball", "custom", "equal", "fuzzy", "nearest", "within"]
