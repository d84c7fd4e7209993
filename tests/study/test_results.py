import io
import shutil
import subprocess

import joblib
import matplotlib.pyplot as plt
import pandas as pd
import pytest

import rsutils as rs
from rsutils import plots, study

NAMES = ["_a_b & <c>", "$5 to $9^^", "=100% #1 {θ} ~\\"]


def first(table, n):
    return table.attributes[:n]


@pytest.fixture(scope="module")
def results():
    methods = {name: study.sweep(first, n=[1 + i, 2 + i]) for i, name in enumerate(NAMES)}
    tables = {"[wine]": rs.load_dataset("wine"), "total": rs.load_dataset("seeds")}
    with joblib.parallel_config("sequential"):
        return study.benchmark(methods, tables)


def test_the_table_shows_what_the_folds_hold(results):
    results = results.where(n=2, method=NAMES[:2])
    cells = pd.read_csv(io.StringIO(results.to_csv()), index_col=0)
    wine = results.folds.query("data == '[wine]'")["accuracy"][:5]
    assert cells.iloc[0, 0] == f"{wine.mean():.3f} ± {wine.std():.3f}"
    assert cells.index[2:].tolist() == ["Mean", "Mean rank", "Win/tie/loss"]
    assert cells.iloc[3:, 1].tolist() == ["1.50", "0W/2T/0L"]  # Excel reads 3/1/4 as a date


def test_the_best_size_is_the_smallest(results):
    assert results.table("size")._repr_html_().count("<b>1.5</b>") == 3
    assert results.compare("size").ranks.to_dict() == dict(zip(NAMES, [1, 2, 3], strict=True))
    assert results.compare().difference(*NAMES[:2]) == results.difference(*NAMES[:2])


def test_names_stay_text(results):
    assert "<c>" not in results._repr_html_()
    assert ",'=100%" in results.to_csv()
    assert r"\_a\_b \& " in results.to_latex()
    for draw in (results.plot_sizes, lambda: results.plot_sweep("n"), results.plot_roc):
        drawn = draw()
        drawn.figure.canvas.draw()
        legend = drawn.get_legend() if isinstance(drawn, plt.Axes) else drawn.legend
        assert [text.get_text().strip().replace("\\$", "$") for text in legend.get_texts()] == NAMES


def test_the_diagram_is_saved_without_type_3_fonts(results, tmp_path):
    results.compare().plot()
    plots.save(tmp_path / "ranks.pdf")
    pdf = (tmp_path / "ranks.pdf").read_bytes()
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_latex_compiles(results, tmp_path):
    results.to_latex(path=tmp_path / "table.tex")
    paper = r"\documentclass{article}\begin{document}\input{table}\end{document}"
    (tmp_path / "paper.tex").write_text(paper, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout
