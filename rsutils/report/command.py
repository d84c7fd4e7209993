"""The ``rsutils reproduce`` command: which notebooks to run, and where."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from rsutils._checks import check_choice
from rsutils._paths import IS_CHECKOUT, NOTEBOOKS, ROOT
from rsutils.report.folders import written
from rsutils.report.ledger import scoreboard


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help="such as 01 or semi_supervised, or the whole name of a notebook of your own "
        "(default: all of ours)",
    )
    parser.add_argument(
        "--protocol",
        choices=["quick", "paper"],
        default="quick",
        help="'paper' runs at full scale, can take hours, resumes if interrupted, and "
        "writes to figures/NAME/paper/ (default: quick)",
    )
    parser.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="run with another seed, and write to a subfolder seed-N/, leaving the notebook and "
        "its exhibits as they are",
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="work in DIR, first copying there the notebooks and pages that it lacks "
        "(default: the checkout)",
    )


def run(options: argparse.Namespace) -> int:
    """Run the notebooks, print the count of each verdict, and return 1 if any failed."""
    from nbclient.exceptions import CellExecutionError

    from rsutils.report.notebooks import reproduce

    if options.out is None and not IS_CHECKOUT:
        raise ValueError("Say where the notebooks and figures should go: --out DIR.")
    if not 0 <= (options.seed or 0) < 2**32:
        raise ValueError(f"--seed must be from 0 to {2**32 - 1}, not {options.seed}.")
    home = options.out or ROOT
    notebooks = _named(options.names, home / "notebooks")
    _copy_what_is_lacking(home)
    ledgers, status = {}, 0
    for path in notebooks:
        try:
            folder = reproduce(path, home / "figures", options.protocol, options.seed)
        except (CellExecutionError, RuntimeError, OSError, ValueError) as error:
            print(f"{error}\n{path.name} failed, and the file is unchanged.", file=sys.stderr)
            status = 1
        else:
            if "claims.csv" in written(folder):
                ledgers[path.stem] = pd.read_csv(folder / "claims.csv", encoding="utf-8")
    if ledgers:
        print(scoreboard(ledgers).to_string())
    return status


def _named(names: Sequence[str], folder: Path) -> list[Path]:
    """Return the notebooks that the names mean. A reader's own answers only to its whole name."""
    ours = [path.stem for path in NOTEBOOKS]
    short = {part: stem for stem in ours for part in [*stem.split("_", 1), str(int(stem[:2]))]}
    wanted = [Path(short.get(name, name)).name.removesuffix(".ipynb") for name in names] or ours
    for stem in wanted:
        if not (folder / f"{stem}.ipynb").exists():
            check_choice("notebook", stem, ours)
    return [folder / f"{stem}.ipynb" for stem in dict.fromkeys(wanted)]


def _copy_what_is_lacking(home: Path) -> None:
    """Give a folder our notebooks and the pages that they link to, replacing nothing."""
    for original in [*NOTEBOOKS, *(ROOT / "docs").glob("*.md"), ROOT / "data" / "README.md"]:
        if not (copy := home / original.relative_to(ROOT)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
