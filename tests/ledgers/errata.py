"""Write docs/errata.md from the ledgers: python -m tests.ledgers.errata."""

import re
from urllib.parse import quote

from rsutils._paths import ROOT
from rsutils.report.claims import anchor, heading
from tests.ledgers import PAPERS, cells, read_claims

PAGE = ROOT / "docs" / "errata.md"
OPENING = """# Errata

These are the errors that we believe to be the papers' own. Each stands once, and its link leads to
the cell that checks it. Differences that our copy or our reconstruction may have caused are not
listed. Nor are slips of notation, sentences that are true on one fair reading, or experiments that
came out otherwise in our rerun: those are in the notebooks' [ledgers](ledger.md).
The authors have not confirmed this list.

`uv run python -m tests.ledgers.errata` writes this page from the ledgers.
"""


def plain(text):
    return re.sub(r"([\\`*_\[\]<>$|&])", r"\\\1", text)


def entry(paper, row):
    link = f"../notebooks/{paper}.ipynb" + quote(anchor(heading(row["where"])), safe="#,")
    lines = {
        "Printed": row["printed"] != "true" and row["printed"],
        "We find": row["printed"] != "true" and row["computed"].removeprefix("'"),
        "Cause": row["cause"],
        "What is right": row["right"],
        "Does it matter": row["matters"],
    }
    details = "".join(f"- {label}: {plain(text)}\n" for label, text in lines.items() if text)
    return f"\n**[{plain(row['where'])}]({link})**, {plain(row['claim'])}\n\n{details}"


def section(paper, claims):
    title = cells(paper, "markdown")[0].source.splitlines()[0].lstrip("# ")
    errors = [
        entry(paper, row)
        for row in claims.to_dict("records")
        if row["verdict"] == "differs" and row.get("whose") == "paper"
    ]
    opening = (
        f"\n## {title}\n\n[Notebook {paper[:2]}](../notebooks/{paper}.ipynb) cites the paper.\n"
    )
    return opening + ("".join(errors) or "\nWe found no such error in what our copy holds.\n")


def page():
    return OPENING + "".join(section(p, read_claims(ROOT / "figures" / p)) for p in PAPERS)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
