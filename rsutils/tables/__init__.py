"""Decision tables, and the data sets that come with the project."""

from rsutils.tables.datasets import (
    dataset_path,
    example_path,
    list_datasets,
    load_dataset,
    load_example,
)
from rsutils.tables.reading import read_table
from rsutils.tables.table import (
    Attributes,
    DecisionTable,
    as_list,
    check_table,
    check_two_classes,
)

__all__ = [
    "Attributes",
    "DecisionTable",
    "as_list",
    "check_table",
    "check_two_classes",
    "dataset_path",
    "example_path",
    "list_datasets",
    "load_dataset",
    "load_example",
    "read_table",
]
