"""Decision tables, and the data sets that come with the project."""

from rsutils.tables.datasets import (
    dataset_path,
    example_path,
    list_datasets,
    load_dataset,
    load_example,
)
from rsutils.tables.reading import read_table
from rsutils.tables.table import Attributes, DecisionTable, check_named, check_table

__all__ = [
    "Attributes",
    "DecisionTable",
    "check_named",
    "check_table",
    "dataset_path",
    "example_path",
    "list_datasets",
    "load_dataset",
    "load_example",
    "read_table",
]
