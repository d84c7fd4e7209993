"""Settings for every test, and the check of each notebook's exhibits after nbval has run it."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

from rsutils._paths import NOTEBOOKS
from tests.exhibits import check_exhibits

pytest_plugins = ["tests.ledgers.again"]

FIGURES = Path(__file__).parent / "figures"

plt.switch_backend("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def pytest_configure(config):
    # The notebooks' kernels inherit the environment.
    scratch = TemporaryDirectory()
    config.add_cleanup(scratch.cleanup)
    os.environ.update(RSUTILS_FIGURES=scratch.name, RSUTILS_QUIET="1")
    for name in ("RSUTILS_PROTOCOL", "RSUTILS_SEED", "RSUTILS_CHECKPOINTS"):
        os.environ.pop(name, None)


def pytest_ignore_collect(collection_path):
    """Leave a reader's own notebooks alone."""
    if collection_path.suffix == ".ipynb" and collection_path.resolve() not in NOTEBOOKS:
        return True


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if collector.path.suffix == ".ipynb" and report.passed:
        report.result.append(Exhibits.from_parent(collector, name="exhibits"))
    return report


class Exhibits(pytest.Item):
    def runtest(self):
        name = self.path.stem
        fresh = Path(os.environ["RSUTILS_FIGURES"], name)
        check_exhibits(fresh, FIGURES / name, verdicts_only=self.config.option.nbval_lax)

    def reportinfo(self):
        return self.path, 0, f"exhibits of {self.path.name}"
