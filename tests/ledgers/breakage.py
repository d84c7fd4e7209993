"""Break each definition in turn, and list the ledger's rows that never change.

The breakages of notebook NN_name are the dict BREAKAGES in tests/breakages/name.py. A value is
either (text, replacement), for code in the notebook, or (dotted name, function), for code in the
package. The function gets the real one, and then the arguments.
"""

import argparse
import ast
import contextlib
import io
import os
import pkgutil
import re
import sys
import warnings
from importlib import import_module
from unittest import mock

import matplotlib.pyplot as plt

from rsutils._paths import ROOT
from tests.ledgers import cells, papers, read_claims, tags

SKIPPED = {"experiment", "solution", "timing", "widget"}
DRAWING = re.compile(r"(plots|plt|sns)\.|exhibits\.(figure|effects)\(")
AGREEING = ["reproduced", "fitted"]


def verdicts(source):
    """Run code statement by statement, without assertions or drawing, and read its ledger.

    A statement that raises is passed over. Most do so for want of an experiment's results.
    """
    names = {"__name__": "__main__", "display": print}
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for statement in ast.parse(source).body:
            if not DRAWING.match(ast.unparse(statement)):
                with contextlib.suppress(Exception):
                    exec(compile(ast.Module([statement], []), "cell", "exec", optimize=1), names)
    plt.close("all")
    return names["ledger"].frame.set_index(["where", "claim"])["verdict"].to_dict()


def broken_verdicts(source, target, change):
    if isinstance(change, str):
        if source.count(target) != 1:
            raise ValueError(f"{target!r} must occur once, not {source.count(target)} times.")
        return verdicts(source.replace(target, change))
    real = pkgutil.resolve_name(target)
    with mock.patch(target, lambda *args, **kwargs: change(real, *args, **kwargs)):
        return verdicts(source)


def changes(source, breakages):
    """Return the rows that each breakage turns to "differs". A crash does not count."""
    agreeing = [row for row, verdict in verdicts(source).items() if verdict in AGREEING]
    found = {name: broken_verdicts(source, *how) for name, how in breakages.items()}
    return {name: {r for r in agreeing if rows.get(r) == "differs"} for name, rows in found.items()}


def main():
    parser = argparse.ArgumentParser("python -m tests.ledgers.breakage", description=__doc__)
    parser.add_argument("names", nargs="*", help="such as 03 (default: every paper)")
    chosen, failed = papers(parser.parse_args().names), False
    plt.switch_backend("agg")
    os.environ["RSUTILS_QUIET"] = "1"
    for paper in chosen:
        breakages = import_module(f"tests.breakages.{paper.partition('_')[2]}").BREAKAGES
        source = "\n".join(c.source for c in cells(paper, "code") if not tags(c) & SKIPPED)
        with contextlib.chdir(ROOT / "notebooks"):
            changed = changes(source, breakages)
        claims = read_claims(ROOT / "figures" / paper).set_index(["where", "claim"])["verdict"]
        rows = claims.index[claims.isin(AGREEING)]
        never = [row for row in rows if not any(row in found for found in changed.values())]
        print(*(f"{len(found):4} rows change: {name}" for name, found in changed.items()), sep="\n")
        print(f"{paper}: {len(never)} of {len(rows)} rows never change")
        print(*(f"    {where}, {claim}" for where, claim in never), sep="\n")
        failed |= bool(never)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
