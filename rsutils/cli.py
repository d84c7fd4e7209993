"""The ``rsutils`` command."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from rsutils._checks import check_choice
from rsutils._paths import IS_CHECKOUT, ROOT


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status.

    Examples
    --------
    >>> main(["reproduce", "no_such_notebook"])
    2
    """
    options = _parser().parse_args(arguments)
    try:
        if options.out is None and not IS_CHECKOUT:
            raise ValueError("Say where the notebooks and figures should go: --out DIR.")
        home = options.out or ROOT
        notebooks = _lay_out(options.names, home)
    except (ValueError, OSError) as error:
        print(f"rsutils: {error}", file=sys.stderr)
        return 2
    try:
        return _reproduce(notebooks, home / "figures", options.protocol)
    except KeyboardInterrupt:
        print("\nInterrupted. The notebook that was running is unchanged.", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rsutils", description="Rough Set Notebooks")
    command = parser.add_subparsers(dest="command", required=True).add_parser(
        "reproduce",
        help="execute notebooks and refresh their outputs and figures",
        description="Execute notebooks, refresh their outputs and figures/, count the verdicts.",
    )
    command.add_argument(
        "names", nargs="*", metavar="NAME", help="such as 01 or semi_supervised (default: all)"
    )
    command.add_argument(
        "--protocol",
        choices=["quick", "paper"],
        default="quick",
        help="'paper' runs at full scale, can take an hour or two, resumes if interrupted, and "
        "writes to figures/NAME/paper/ (default: quick)",
    )
    command.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="work in DIR, first copying there the notebooks and pages that it lacks "
        "(default: the checkout)",
    )
    return parser


def _lay_out(names: Sequence[str], home: Path) -> list[Path]:
    """Return the notebooks that the names mean, once `home` has every notebook."""
    folder, originals = home / "notebooks", sorted((ROOT / "notebooks").glob("*.ipynb"))
    stems = sorted({path.stem for path in [*originals, *folder.glob("*.ipynb")]})
    short = {part: stem for stem in stems for part in stem.split("_", 1)}
    wanted = [short.get(Path(name).stem, Path(name).stem) for name in names] or stems
    for stem in wanted:
        check_choice("notebook", stem, stems)
    # The notebooks link to the pages.
    for original in [*originals, *(ROOT / "docs").glob("*.md"), ROOT / "data" / "README.md"]:
        if not (copy := home / original.relative_to(ROOT)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
    return [folder / f"{stem}.ipynb" for stem in dict.fromkeys(wanted)]


def _reproduce(notebooks: Sequence[Path], figures: Path, protocol: str) -> int:
    from nbclient.exceptions import CellExecutionError

    from rsutils.report.ledger import scoreboard
    from rsutils.report.notebooks import reproduce

    ledgers, status = {}, 0
    for path in notebooks:
        try:
            claims = reproduce(path, figures, protocol) / "claims.csv"
        except (CellExecutionError, RuntimeError, OSError, ValueError) as error:
            print(f"{error}\n{path.name} failed, and the file is unchanged.", file=sys.stderr)
            status = 1
        else:
            if claims.exists():
                ledgers[path.stem] = pd.read_csv(claims, encoding="utf-8")
    if ledgers:
        print(scoreboard(ledgers).to_string())
    return status
