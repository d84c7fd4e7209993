"""A pytest plugin: after nbval has run a paper's notebook, run its cells again, last to first.

They run in the same kernel, and must give the stored outputs. The experiments are left out for
their cost; test_paper_notebooks.py checks that no later cell takes over a name that they use.
"""

import pytest
from nbval.plugin import IPyNbCell

from tests.ledgers import PAPERS, tags


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    report = yield
    if collector.path.suffix == ".ipynb" and collector.path.stem in PAPERS and report.passed:
        report.result += [
            IPyNbCell.from_parent(
                collector,
                name=f"{item.name} again",
                cell_num=item.cell_num,
                cell=item.cell,
                options=item.options,
            )
            for item in reversed(report.result)
            if isinstance(item, IPyNbCell) and "experiment" not in tags(item.cell)
        ]
    return report
