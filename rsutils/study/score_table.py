"""A table of scores laid out as papers print it, in text, HTML, LaTeX or CSV."""

from collections.abc import Callable
from html import escape

import numpy as np
import pandas as pd

from rsutils.study.ranks import compare


class ScoreTable(pd.DataFrame):
    """Mean scores that show themselves as a paper's table. Anything computed from it is plain."""

    _metadata = ["deviations", "higher_is_better", "digits"]
    deviations = None
    higher_is_better = True
    digits = 3

    def _cells(
        self, name: Callable[[str], str], bold: str = "{}", sign: str = "±", tally: str = "{}/{}/{}"
    ) -> pd.DataFrame:
        """Write out every cell. Means that are equal as printed are both the best."""
        means = pd.DataFrame(self).reset_index(drop=True)
        shown = pd.concat([means, means.mean(skipna=False).to_frame().T], ignore_index=True)
        # Rounding twice keeps a value that ends in an exact 5 from flipping between machines.
        printed = shown.map(lambda x: f"{round(x, 9):.{self.digits}f}").to_numpy(object)
        signed = printed.astype(float) * (1 if self.higher_is_better else -1)
        best = signed == np.fmax.reduce(signed, axis=1, keepdims=True)
        cells = np.where(best, np.frompyfunc(bold.format, 1, 1)(printed), printed)
        deviations = pd.DataFrame(self.deviations).reindex(index=self.index, columns=self.columns)
        for (row, column), deviation in np.ndenumerate(deviations.to_numpy(float)):
            if not np.isnan(deviation):
                cells[row, column] += f" {sign} {round(deviation, 9):.{self.digits}f}"
        cells[np.isnan(signed)] = "n/a"
        rows, labels = cells.tolist(), [*self.index, "Mean"]
        if len(self) == 1:
            del rows[-1], labels[-1]
        elif len(self.columns) > 1 and means.notna().all(axis=None):
            ranked, (first, *others) = compare(means, higher_is_better=self.higher_is_better), self
            rows.append([f"{ranked.ranks[method]:.2f}" for method in self.columns])
            rows.append(["", *(tally.format(*ranked.win_tie_loss(m, first)) for m in others)])
            labels += ["Mean rank", "Win/tie/loss"]
        return pd.DataFrame(rows, [name(str(x)) for x in labels], [name(str(x)) for x in self])

    def __repr__(self) -> str:
        return self._cells(str).to_string()

    def _repr_html_(self) -> str:
        cells = self._cells(_html, "<b>{}</b>", "±").replace(" ", "&nbsp;", regex=True)
        return cells.to_html(escape=False, border=0)

    def latex(self) -> str:
        """Return a tabular that needs no package."""
        cells = self._cells(_latex, r"\textbf{{{}}}", r"$\pm$")
        lines = [" & ".join(row) + r" \\" for row in cells.reset_index().to_numpy()]
        body, summaries = lines[: len(self)], lines[len(self) :]
        heading = " & ".join(["Data set", *cells.columns]) + r" \\"
        parts = [[rf"\begin{{tabular}}{{l{'c' * len(self.columns)}}}"], [heading], body, summaries]
        return "\n\\hline\n".join("\n".join(p) for p in [*parts, [r"\end{tabular}"]] if p) + "\n"

    def csv(self) -> str:
        """Return the cells as shown, with none that a spreadsheet would run or take for a date."""
        cells = self._cells(_inert, tally="{}W/{}T/{}L")
        return cells.to_csv(index_label="data", lineterminator="\n")


def _inert(name: str) -> str:
    return "'" * name.startswith(tuple("=+-@\t\r")) + name


def _html(name: str) -> str:
    return escape(name).replace("$", "<span>$</span>")  # or Jupyter would typeset a formula


def _latex(name: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    text = unicode_to_latex(name, unknown_char_policy="keep", unknown_char_warning=False)
    text = text.replace("|", r"\textbar{}")  # LaTeX's default font would print a dash
    return "{}" * text.startswith(("[", "*")) + text  # or the row break above would swallow it
