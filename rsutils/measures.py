"""How well granules tell the classes apart. Give one of these measures to `rs.forward_select`."""

from rsutils.rough.measures import dependency, mutual_information, purity, variable_precision

__all__ = ["dependency", "mutual_information", "purity", "variable_precision"]
