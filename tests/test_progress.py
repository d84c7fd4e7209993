from threading import Event

import pytest
from tqdm.notebook import tqdm as notebook_bar

from rsutils import _progress
from rsutils._progress import progress, waiting


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(_progress, "PATIENCE", -1)
    monkeypatch.delenv("RSUTILS_QUIET")


def test_a_slow_loop_shows_a_bar_and_loses_no_item(impatient, capsys):
    assert list(progress("abc", "Letters")) == ["a", "b", "c"]
    shown = capsys.readouterr().err
    assert "Letters" in shown and "0/3" in shown


def test_a_loop_left_early_leaves_no_red_bar_in_a_notebook(impatient, monkeypatch):
    bars = []

    def in_a_notebook(description, **options):
        bars.append(notebook_bar(desc=description, leave=False, display=False, **options))
        return bars[-1]

    monkeypatch.setattr(_progress, "_bar", in_a_notebook)
    assert "b" in progress("abc", "Letters")
    assert bars[0].n == 1 and bars[0].container.children[1].bar_style != "danger"


def test_a_quick_or_quiet_job_shows_nothing(monkeypatch, capsys):
    monkeypatch.setattr(_progress, "PATIENCE", -1)
    list(progress("abc", "Letters"))
    monkeypatch.setattr(_progress, "PATIENCE", 1000)
    monkeypatch.delenv("RSUTILS_QUIET")
    with waiting("Letters"):
        list(progress("abc", "Letters"))
    assert capsys.readouterr().err == ""


def test_a_slow_call_shows_a_clock_and_passes_on_its_error(impatient, monkeypatch, capsys):
    shown, make_bar = Event(), _progress._bar

    def announced(*arguments, **options):
        bar = make_bar(*arguments, **options)
        shown.set()
        return bar

    monkeypatch.setattr(_progress, "_bar", announced)
    monkeypatch.setattr(_progress, "PATIENCE", 0.01)
    with pytest.raises(KeyError), waiting("Reading"):
        shown.wait(60)
        raise KeyError
    assert "Reading [00:00]" in capsys.readouterr().err
