"""Reading files, in steps: bytes to rows, rows to columns, cells to values, values to a table."""

from rsutils.tables.reading.rows import read_cells, read_rows
from rsutils.tables.reading.table import read_table

__all__ = ["read_cells", "read_rows", "read_table"]
