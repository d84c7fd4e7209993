"""Checks on the paper notebooks and their ledgers. docs/ledger.md says how to run each."""

import nbformat
import pandas as pd

from rsutils._paths import ROOT

PAPERS = sorted(path.parent.name for path in ROOT.glob("figures/*/claims.csv"))


def papers(names):
    """The notebooks that some numbers or names mean, or all of them."""
    for name in names:
        if not any(name in (paper, *paper.split("_", 1)) for paper in PAPERS):
            raise SystemExit(f"No paper notebook is called {name!r}. Choose from {PAPERS}.")
    return [paper for paper in PAPERS if not names or {paper, *paper.split("_", 1)} & set(names)]


def cells(paper, kind):
    notebook = nbformat.read(ROOT / "notebooks" / f"{paper}.ipynb", 4)
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def tags(cell):
    return set(cell.metadata.get("tags", []))


def read_claims(folder):
    return pd.read_csv(folder / "claims.csv", dtype=str, keep_default_na=False, encoding="utf-8")
