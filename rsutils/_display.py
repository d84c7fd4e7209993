"""Showing long text whole."""

import pandas as pd


class TextFrame(pd.DataFrame):
    """A DataFrame that does not cut its cells short on display, for tables of rules.

    Examples
    --------
    >>> "..." in repr(TextFrame({"rule": ["if " * 40]}).head())
    False
    """

    @property
    def _constructor(self) -> type["TextFrame"]:
        return TextFrame

    def __repr__(self) -> str:
        with pd.option_context("display.max_colwidth", None, "display.max_columns", None):
            return super().__repr__()

    def _repr_html_(self) -> str | None:
        with pd.option_context("display.max_colwidth", None):
            return super()._repr_html_()
