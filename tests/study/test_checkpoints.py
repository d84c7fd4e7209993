import importlib
import sys

import joblib
import pytest

from rsutils import study
from rsutils.study.fingerprints import fingerprint

CELL = """
from functools import cache, partial
from sklearn.svm import SVC
from rsutils import study

SIZE = 2

@cache
def helper(n):
    return n if n < 9 else helper(n - 1)

class Picker:
    def __call__(self, table):
        return table.attributes[:7]

def mine(table, skip=0, start=0):
    return [a for a in table.attributes[skip:helper(SIZE)] if a not in {"ash", "hue"}]

methods = [study.tuned(partial(mine, start=4), skip=[0, 1]), Picker(), SVC(C=3)]
"""


def digest(source, file="cell.py"):
    scope = {"__name__": "__main__"}
    exec(compile(source, file, "exec"), scope)
    return fingerprint(scope["methods"])


@pytest.fixture(autouse=True)
def as_in_a_notebook(monkeypatch):
    monkeypatch.setattr(sys.modules["__main__"], "__file__", None, raising=False)


def test_the_same_code_in_another_kernel_resumes():
    assert digest(CELL) == digest("\n" + CELL, "other.py")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SIZE = 2", "SIZE = 3"),
        ("n - 1", "n - 2"),
        ("[:7]", "[:8]"),
        ("skip=0", "skip=1"),
        ("start=4", "start=5"),
        ("[0, 1]", "[0, 2]"),
        ("not in", "in"),
        ("C=3", "C=4"),
        ("tuned", "sweep"),
    ],
)
def test_any_change_of_code_or_parameters_is_seen(old, new):
    assert digest(CELL) != digest(CELL.replace(old, new))


def test_a_finished_data_set_is_kept_until_a_module_that_the_method_imports_changes(
    tmp_path, monkeypatch, capsys
):
    def method(table):
        import my_helpers

        print("ran")
        return table.attributes[: my_helpers.size()]

    def run(size, **options):
        (tmp_path / "my_helpers.py").write_text(f"def size(): return {size}", encoding="utf-8")
        sys.modules.pop("my_helpers", None)
        importlib.invalidate_caches()
        results = study.benchmark({"m": method}, ["wine"], checkpoints=tmp_path / "kept", **options)
        return results.means("size").iloc[0, 0], bool(capsys.readouterr().out)

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    assert [run(1), run(1), run(12), run(12, seed=1)] == [(1, 1), (1, 0), (12, 1), (12, 1)]


def test_a_data_set_on_which_a_method_failed_is_not_kept(tmp_path):
    with joblib.parallel_config("sequential"), pytest.warns(UserWarning, match="failed on 'iris'"):
        study.benchmark({"hue": ["hue"]}, ["wine", "iris"], checkpoints=tmp_path)
    assert len(list(tmp_path.iterdir())) == 1
