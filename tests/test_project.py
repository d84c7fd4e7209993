"""The docs, the scoreboard and the layering stay true."""

import ast
import re
import subprocess
import sys
import tomllib

import pandas as pd
import pytest

from rsutils._paths import PACKAGE, ROOT
from rsutils.study.ledger import VERDICTS, scoreboard

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MAY_IMPORT = {
    "tables": set(),
    "rough": {"tables"},
    "papers": {"tables", "rough"},
    "baselines": {"tables", "rough"},
    "estimators": {"tables", "rough", "papers", "baselines"},
    "study": {"tables"},
    "plots": {"tables"},
}


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_code_runs_and_the_links_lead_somewhere(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec("\n".join(re.findall(r"```python\n(.*?)```", read(page), re.S)), {})
    links = re.findall(r"\]\((?!http|#)([^)#]+)", read(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("figures/*/claims.csv")), ids=lambda p: p.parent.name
)
def test_the_readme_has_the_ledgers_counts(path):
    counts = scoreboard({"": pd.read_csv(path)})[VERDICTS].iloc[0]
    assert f"{path.parent.name}.ipynb) | {' | '.join(map(str, counts))} |" in read(PAGES[0])


def imported(nodes):
    """The modules that some statements import, leaving aside type checking and `.plot()`."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif getattr(node, "name", "") != "plot" and "TYPE_CHECKING" not in ast.dump(
            getattr(node, "test", ast.Pass())
        ):
            yield from imported(ast.iter_child_nodes(node))


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        names = [name.split(".") for name in imported(ast.parse(read(path)).body)]
        ours = [name[1:] for name in names if name[0] == "rsutils" and name[1][0] != "_"]
        assert {name[0] for name in ours} <= MAY_IMPORT[layer] | {layer}, path
        if layer == "papers":
            paper = path.relative_to(PACKAGE / layer).with_suffix("").parts[0]
            assert {name[1] for name in ours if name[0] == layer} <= {paper}, path


def test_importing_the_package_loads_no_heavy_library():
    code = "import rsutils, sys; print({'scipy', 'sklearn', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_conda_gets_the_same_dependencies():
    listed = read(ROOT / "environment.yml").replace("matplotlib-base", "matplotlib").split()
    assert set(tomllib.loads(read(ROOT / "pyproject.toml"))["project"]["dependencies"]) <= set(
        listed
    )
