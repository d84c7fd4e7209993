import os
import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from rsutils import _progress
from rsutils.cli import main
from tests.exhibits import check_exhibits

RECORD = """
import pandas as pd
from rsutils import study
exhibits, ledger = study.Exhibits("99_toy"), study.Ledger()
ledger.check("Example 1", "a third", "0.33", 1 / 3)
exhibits.claims(ledger)
exhibits.table("table01", pd.DataFrame({"x": [0.5], "seconds": [1.0]}), study.protocol())
"""


def toy(home, *cells):
    path = home / "notebooks" / "99_toy.ipynb"
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), path)
    return path


def run(home, *arguments):
    return main(["reproduce", "toy", "--out", str(home), *arguments])


def test_a_run_refreshes_outputs_and_exhibits_and_keeps_the_users_files(tmp_path, capsys):
    path, folder = toy(tmp_path, RECORD), tmp_path / "figures" / "99_toy"
    folder.mkdir(parents=True)
    for mine in (
        folder / "table02.csv",
        folder / "fig1_mine.svg",
        path.with_stem("01_semi_supervised"),
    ):
        mine.write_text("mine", encoding="utf-8")
    assert run(tmp_path) == 0
    assert {file.name for file in folder.iterdir()} == {
        "claims.csv",
        "table01.csv",
        "fig1_mine.svg",
    }
    assert mine.read_text(encoding="utf-8") == "mine"
    assert "quick" in nbformat.read(path, 4).cells[0].outputs[-1].data["text/plain"]
    assert capsys.readouterr().out.splitlines()[1].split() == ["99_toy", *"1000000"]


def test_the_copies_have_the_pages_that_they_link_to_and_keep_the_users_own(tmp_path):
    (mine := tmp_path / "data" / "README.md").parent.mkdir()
    mine.write_text("mine", encoding="utf-8")
    folder = toy(tmp_path, "1").parent
    assert run(tmp_path) == 0
    texts = [path.read_text(encoding="utf-8") for path in folder.glob("0*.ipynb")]
    links = set(re.findall(r"\]\(([\w./]+\.(?:md|ipynb))", " ".join(texts)))
    assert "../docs/api.md" in links and all((folder / link).exists() for link in links)
    assert mine.read_text(encoding="utf-8") == "mine"


def test_a_failed_run_changes_nothing(tmp_path, capsys):
    path = toy(tmp_path, RECORD, "1 / 0")
    before = path.read_bytes()
    assert run(tmp_path) == 1
    assert path.read_bytes() == before
    assert not (tmp_path / "figures").exists()
    assert "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_stops_the_run_and_changes_nothing(tmp_path):
    path = toy(tmp_path, "import os, time; os.kill(os.getppid(), 2); time.sleep(60)")
    before = path.read_bytes()
    code = "import signal, sys, rsutils.cli; signal.signal(2, signal.default_int_handler)"
    command = [sys.executable, "-c", f"{code}; sys.exit(rsutils.cli.main())", "reproduce", "toy"]
    done = subprocess.run([*command, "--out", tmp_path], capture_output=True, timeout=50)
    assert (done.returncode, b"Traceback" in done.stderr) == (130, False)
    assert path.read_bytes() == before


def test_an_edit_made_during_the_run_survives(tmp_path):
    path = toy(tmp_path, RECORD, "open('99_toy.ipynb', 'w').write('edited')")
    assert run(tmp_path) == 1
    assert path.read_text(encoding="utf-8") == "edited"
    assert not (tmp_path / "figures").exists()


GRID = """
import os, joblib
def job(case):
    with open("calls", "a") as calls:
        calls.write(case)
    assert not (case == "b" and os.path.exists("broken"))
    return pd.DataFrame({"x": [case]})
with joblib.parallel_config("sequential"):
    study.run_grid(job, {"first": "a", "second": "b"})
"""


def test_the_paper_protocol_resumes_until_the_code_changes(tmp_path):
    broken = toy(tmp_path, RECORD, GRID).with_name("broken")
    broken.touch()
    assert run(tmp_path, "--protocol", "paper") == 1
    before = toy(tmp_path, RECORD, GRID + "# changed").read_bytes()
    assert run(tmp_path, "--protocol", "paper") == 1
    broken.unlink()
    assert run(tmp_path, "--protocol", "paper") == 0
    assert broken.with_name("calls").read_text(encoding="utf-8") == "ab" + "ab" + "b"
    assert broken.with_name("99_toy.ipynb").read_bytes() == before
    made = {file.name for file in (tmp_path / "figures" / "99_toy" / "paper").iterdir()}
    assert made == {"claims.csv", "table01.csv", "99_toy.ipynb"}


def test_a_long_cell_shows_the_cases_kept(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(_progress, "PATIENCE", 0.01)
    toy(tmp_path, RECORD, GRID + "import time; time.sleep(1)")
    assert run(tmp_path, "--protocol", "paper") == 0
    assert "99_toy, 2 cases kept" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "fresh", "committed", "message"),
    [
        ("table01.csv", "x,seconds\n0.5,1\n", "x,seconds\n0.5000000001,2\n", None),
        ("table01.csv", "x\n0.5\n", "x\n0.501\n", "stale at"),
        ("table01.csv", "x\n0.5\n", "x\n0.5\n1\n", "rows or columns changed"),
        (
            "claims.csv",
            "verdict,surprise\nfitted,False\n",
            "verdict,surprise\ndiffers,False\n",
            "stale",
        ),
        ("claims.csv", "surprise\nTrue\n", "surprise\nTrue\n", "surprises"),
        ("fig02.svg", "<svg/>", None, "not both"),
    ],
)
def test_the_check_of_exhibits_can_fail(tmp_path, name, fresh, committed, message):
    for folder, text in {"fresh": fresh, "committed": committed}.items():
        (tmp_path / folder).mkdir()
        if text:
            (tmp_path / folder / name).write_text(text, encoding="utf-8")
    if message is None:
        check_exhibits(tmp_path / "fresh", tmp_path / "committed")
    else:
        with pytest.raises(AssertionError, match=message):
            check_exhibits(tmp_path / "fresh", tmp_path / "committed")
