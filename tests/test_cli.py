import json
import os
import re
import subprocess
import sys
from importlib.metadata import version

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from rsutils import _progress
from rsutils._paths import NOTEBOOKS
from rsutils.cli import main
from rsutils.report import folders, notebooks
from tests.exhibits import check_exhibits

RECORD = """
import pandas as pd
from rsutils import study
from rsutils.report.exhibits import Exhibits
from rsutils.report.ledger import Ledger
exhibits, ledger = Exhibits("99_toy"), Ledger()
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
    return main(["reproduce", "99_toy", "--out", str(home), *arguments])


def contents(folder):
    files = (path for path in folder.iterdir() if path.is_file() and path.name != folders.RECORD)
    return {path.name: path.read_text(encoding="utf-8") for path in files}


def fill(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / name for name in files]


def test_a_run_refreshes_outputs_and_exhibits_and_keeps_the_users_files(tmp_path, capsys):
    path, folder = toy(tmp_path, RECORD), tmp_path / "figures" / "99_toy"
    folders.refresh(folder, fill(tmp_path / "earlier", {"table02.csv": "dropped since"}))
    mine = {"ours_table_mine.csv": "mine", "fig09.svg": "mine"}
    fill(folder, mine)
    [edited] = fill(path.parent, {"01_semi_supervised.ipynb": "mine"})
    assert run(tmp_path) == 0
    assert set(contents(folder)) == {"claims.csv", "table01.csv", *mine}
    assert contents(folder).items() >= mine.items()
    assert edited.read_text(encoding="utf-8") == "mine"
    assert "quick" in nbformat.read(path, 4).cells[0].outputs[-1].data["text/plain"]
    assert re.search(r"99_toy +1( +0)+\s", capsys.readouterr().out)


def test_no_file_is_lost_but_what_a_run_wrote(tmp_path, capsys):
    folder = tmp_path / "figures"
    first = dict.fromkeys(["same", "stale", "edited.csv", "edited and stale"], "first\n")
    folders.refresh(folder, fill(tmp_path / "first", first))
    (folder / "same").write_bytes(b"first\r\n")
    mine = {"edited.csv": "a", "edited and stale": "b", "new.svg": "c", "new.yours-1.svg": "d"}
    fill(folder, mine)
    second = dict.fromkeys(["same", "edited.csv", "new.svg"], "second")
    folders.refresh(folder, fill(tmp_path / "second", second))
    assert contents(folder) == second | {
        "edited.yours-1.csv": "a",
        "edited and stale": "b",
        "new.yours-2.svg": "c",
        "new.yours-1.svg": "d",
    }
    assert "kept as edited.yours-1.csv" in capsys.readouterr().err


def test_a_damaged_record_stops_the_run(tmp_path, capsys):
    toy(tmp_path, RECORD)
    fill(tmp_path / "figures" / "99_toy", {folders.RECORD: "<<<<<<< HEAD"})
    assert run(tmp_path) == 1
    assert "is damaged" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["03", "3", "multiscale", "notebooks/03_multiscale.ipynb", None])
def test_a_name_means_our_notebook(tmp_path, monkeypatch, name):
    mine = ["03_notes.ipynb", "03_multiscale-Copy1.ipynb", "99_multiscale.ipynb", "03.ipynb"]
    fill(tmp_path / "notebooks", dict.fromkeys(mine, "mine"))
    ran = []
    monkeypatch.setattr(notebooks, "reproduce", lambda path, *_: ran.append(path) or tmp_path)
    assert main(["reproduce", *filter(None, [name]), "--out", str(tmp_path)]) == 0
    ours = ["03_multiscale.ipynb"] if name else [path.name for path in NOTEBOOKS]
    assert ran == [tmp_path / "notebooks" / file for file in ours]
    assert main(["reproduce", "notes", "--out", str(tmp_path)]) == 2


def test_another_seed_leaves_the_notebook_and_its_exhibits_alone(tmp_path, monkeypatch):
    path = toy(tmp_path, RECORD, "exhibits.table('seed', pd.DataFrame([study.seed()]), '')")
    folder = tmp_path / "figures" / "99_toy"
    monkeypatch.setenv("RSUTILS_SEED", "5")
    assert run(tmp_path) == 0
    before = path.read_bytes(), contents(folder)
    assert run(tmp_path, "--seed", "7") == 0
    assert (path.read_bytes(), contents(folder)) == before
    seeded = contents(folder / "seed-7")
    assert [made["seed.csv"].split()[-1] for made in (before[1], seeded)] == ["0,0", "0,7"]
    assert path.name in seeded and json.loads(seeded["provenance.json"])["seed"] == 7
    assert run(tmp_path, "--seed", "-1") == 2


def test_checkpoints_belong_to_one_seed():
    assert len({notebooks._fingerprint(new_notebook(), seed) for seed in (None, 1, 2)}) == 3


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
    command = [sys.executable, "-c", f"{code}; sys.exit(rsutils.cli.main())", "reproduce", "99_toy"]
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
    folder = tmp_path / "figures" / "99_toy" / "paper"
    made = contents(folder)
    assert set(made) == {"claims.csv", "table01.csv", "99_toy.ipynb", "provenance.json"}
    assert json.loads(made["provenance.json"])["libraries"]["pandas"] == version("pandas")
    assert not (folder / ".checkpoints").exists()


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
    fill(tmp_path / "fresh", {name: fresh})
    earlier = fill(tmp_path / "earlier", {name: committed} if committed else {})
    folders.refresh(tmp_path / "committed", earlier)
    fill(tmp_path / "committed", {".DS_Store": "Finder's", "fig09.svg": "mine"})
    if message is None:
        check_exhibits(tmp_path / "fresh", tmp_path / "committed")
    else:
        with pytest.raises(AssertionError, match=message):
            check_exhibits(tmp_path / "fresh", tmp_path / "committed")


def test_on_other_libraries_only_the_verdicts_must_hold(tmp_path):
    def exhibits(folder, number, verdict):
        claims = f"where,computed,verdict,surprise\nTable 1,{number},{verdict},False\n"
        return fill(tmp_path / folder, {"claims.csv": claims, "table01.csv": f"x\n{number}\n"})

    folders.refresh(tmp_path / "committed", exhibits("earlier", 0.82, "supported"))
    exhibits("fresh", 0.83, "supported")
    check_exhibits(tmp_path / "fresh", tmp_path / "committed", verdicts_only=True)
    exhibits("fresh", 0.82, "inconclusive")
    with pytest.raises(AssertionError, match="stale at"):
        check_exhibits(tmp_path / "fresh", tmp_path / "committed", verdicts_only=True)
