"""Decision tables, and the data sets that come with the project."""

from rsutils.tables.datasets import example_path, list_datasets, load_dataset, load_example
from rsutils.tables.table import Attributes, DecisionTable, check_named, check_table

__all__ = [
    "Attributes",
    "DecisionTable",
    "check_named",
    "check_table",
    "example_path",
    "list_datasets",
    "load_dataset",
    "load_example",
]
