"""What every paper notebook and its committed ledger must keep to. Nothing is executed."""

import ast
import re
import symtable
from collections import Counter
from urllib.parse import unquote

import pytest

from rsutils._paths import ROOT
from rsutils.report.claims import anchor, heading
from tests.ledgers import PAPERS, cells, errata, read_claims, tags

every_paper = pytest.mark.parametrize("paper", PAPERS)


def headings(paper):
    prose = "\n".join(cell.source for cell in cells(paper, "markdown"))
    return re.findall(r"^#+ (.*)", prose, re.M)


def links(text):
    return {unquote(link) for link in re.findall(r"\]\((#[^)]+)\)", text)}


def test_the_errata_are_those_of_the_ledgers():
    way_out = "Run `uv run python -m tests.ledgers.errata`."
    assert errata.PAGE.read_text(encoding="utf-8") == errata.page(), way_out


@every_paper
def test_each_row_stands_under_its_heading_which_the_first_cell_links_to(paper):
    places = list(dict.fromkeys(map(heading, read_claims(ROOT / "figures" / paper)["where"])))
    assert [title for title in headings(paper) if title in places] == places
    index = " · ".join(f"[{place}]({anchor(place)})" for place in places)
    assert set(map(anchor, places)) <= links(cells(paper, "markdown")[0].source), index


@every_paper
def test_links_within_the_notebook_lead_to_headings(paper):
    prose = "\n".join(cell.source for cell in cells(paper, "markdown"))
    assert links(prose) <= set(map(anchor, headings(paper)))


@every_paper
def test_each_cause_stands_once_and_says_whose_it_is(paper):
    differing = read_claims(ROOT / "figures" / paper).query("verdict == 'differs'")
    assert differing["cause"].is_unique
    assert differing["whose"].ne("").all()
    assert differing.query("whose == 'paper'")[["right", "matters"]].ne("").all(axis=None)


@every_paper
def test_readings_are_declared_before_any_experiment(paper):
    code = cells(paper, "code")
    declared = [i for i, cell in enumerate(code) if "ledger.declare(" in cell.source]
    experiments = [i for i, cell in enumerate(code) if "experiment" in tags(cell)]
    assert declared and experiments and max(declared) < min(experiments)


def global_names(source):
    """The global names that a cell binds, and those that it reads, in its functions too."""
    top = symtable.symtable(source, "cell", "exec")
    bound = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    read, scopes = set(), [top]
    for scope in scopes:
        scopes += scope.get_children()
        read |= {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    return bound, read


@every_paper
def test_no_cell_relies_on_a_name_that_two_other_cells_bind(paper):
    # Python 3.12 lists a comprehension's variables with the cell's own, so each gets a scope.
    names = [global_names(scoped(cell.source)) for cell in cells(paper, "code")]
    bindings = Counter(name for bound, _ in names for name in bound)
    assert {name for bound, read in names for name in read - bound if bindings[name] > 1} == set()


def scoped(source):
    class Wrap(ast.NodeTransformer):
        def visit_ListComp(self, node):
            return ast.parse(f"lambda: {ast.unparse(node)}", mode="eval").body

        visit_SetComp = visit_DictComp = visit_ListComp

    return ast.unparse(Wrap().visit(ast.parse(source)))
