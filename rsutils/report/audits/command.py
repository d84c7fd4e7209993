"""The ``rsutils audit`` command."""

import argparse
from pathlib import Path

from rsutils.report.audits.auditing import audit
from rsutils.report.audits.statistics import STATISTICS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command's arguments, which are those of `audit`."""
    add = parser.add_argument
    add("table", type=Path, metavar="FILE", help="PDF text, LaTeX, Markdown, HTML, CSV or Excel")
    add("--higher-is-better", action="store_const", const=True, help="(default: from the table)")
    add("--lower-is-better", action="store_const", const=False, dest="higher_is_better")
    add("--methods", choices=["rows", "columns"], help="(default: read from the table)")
    add("--names", nargs="+", metavar="NAME", help="the headings of the columns of numbers")
    add("--ignore", nargs="+", default=(), metavar="NAME", help="rows and columns to leave out")
    add("--measure", metavar="NAME", help="the measure that the options below refer to")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    for name in STATISTICS:
        add(f"--{name.replace('_', '-')}", metavar="NUMBER", help="as the paper prints it")
    add("--alpha", type=float, metavar="LEVEL", help="the paper's level of significance")
    add("--test-rows", type=int, metavar="N", help="how many rows each accuracy was measured on")
    for name in ("folds", "repeats"):
        add(f"--{name}", type=int, metavar="N", help=f"how many {name} each accuracy is a mean of")


def run(options: argparse.Namespace) -> int:
    """Print the audit, and return 1 if something differs."""
    known = (audit.__kwdefaults__ or {}).keys() & vars(options).keys()
    result = audit(options.table, **{name: getattr(options, name) for name in known})
    print(result)
    return int(any(claim.verdict == "differs" for claim in result.claims))
