"""The claim ledger: what a paper prints, what we compute, and a verdict on the two."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from html import escape
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

VERDICTS = ["reproduced", "fitted", "differs", "supported", "not supported", "unavailable"]


@dataclass(frozen=True)
class Claim:
    """One line of a ledger. It shows itself as a sentence.

    Examples
    --------
    >>> Claim("Example 1", "the mean", "0.5", "0.5", "reproduced")
    reproduced | Example 1, the mean: printed 0.5; ours 0.5
    """

    where: str
    claim: str
    printed: str
    computed: str
    verdict: str
    note: str = ""
    surprise: bool = False

    def _parts(self) -> tuple[str, str]:
        both = f"printed {self.printed}; ours {self.computed}"
        values = both if self.printed else self.computed
        text = f"{self.where}, {self.claim}" + (f": {values}" if values else "")
        verdict = f"SURPRISE, {self.verdict}" if self.surprise else self.verdict
        return verdict, text + (f". {self.note}" if self.note else "")

    def __repr__(self) -> str:
        return " | ".join(self._parts())

    def _repr_html_(self) -> str:
        verdict, text = map(escape, self._parts())
        return f"<div><b>{verdict}</b> · {text}</div>"


class Ledger:
    """A notebook's record of the paper's claims.

    Recording never raises over a mismatch, since readers change things, and recording a claim again
    replaces it. Each claim is shown as it is recorded, unless ``show=False``.

    Examples
    --------
    >>> ledger = Ledger()
    >>> ledger.check("Example 3", "M1", "1.13", 36 / 32)
    reproduced | Example 3, M1: printed 1.13; ours 1.13
    >>> ledger.check("Example 3", "M2", "0.30", 14 / 48)
    SURPRISE, differs | Example 3, M2: printed 0.30; ours 0.29
    >>> ledger
    reproduced 1, differs 1; 1 surprises
    """

    def __init__(self) -> None:
        self._claims: dict[tuple[str, str], Claim] = {}

    def check(
        self,
        where: str,
        claim: str,
        printed: Any,
        computed: Any,
        *,
        fitted: bool = False,
        cause: str = "",
        note: str = "",
        show: bool = True,
    ) -> None:
        """Compare a printed number, set or statement with ours.

        Parameters
        ----------
        where, claim : str
            The place in the paper, and what is claimed there.
        printed : str, int, bool, set, or a list of them
            Type a rounded number as a string, exactly as printed: ours is rounded to as many
            places, halves up. Anything else must be equal. For a theorem, True.
        computed : object
            Ours, in the same shape.
        fitted : bool, default False
            An input or a formula was reconstructed to fit this value.
        cause : str, optional
            Why the two differ. A mismatch without a cause is a surprise, as is a match with one.
        note : str, optional
            Anything else that a checker should know.
        show : bool, default True
        """
        equal, ours = _match(printed, computed)
        verdict = "differs" if not equal else "fitted" if fitted else "reproduced"
        remarks = f"{cause} {note}".strip()
        surprise = equal == bool(cause)
        self._record(Claim(where, claim, _text(printed), ours, verdict, remarks, surprise), show)

    def conclusion(
        self, where: str, claim: str, holds: bool, evidence: str, *, show: bool = True
    ) -> None:
        """Record whether our experiment supports a conclusion that the paper draws from its own."""
        verdict = "supported" if holds else "not supported"
        self._record(Claim(where, claim, "", evidence, verdict), show)

    def unavailable(self, where: str, claim: str, reason: str, *, show: bool = True) -> None:
        """Record something that cannot be checked or redrawn from our copy of the paper."""
        self._record(Claim(where, claim, "", "", "unavailable", reason), show)

    def _record(self, claim: Claim, show: bool) -> None:
        from IPython.display import display

        self._claims[claim.where, claim.claim] = claim
        if show:
            display(claim)

    @property
    def frame(self) -> pd.DataFrame:
        """Every claim, in the order first recorded."""
        columns = [field.name for field in fields(Claim)]
        return pd.DataFrame(map(asdict, self._claims.values()), columns=columns)

    def __repr__(self) -> str:
        [counts] = scoreboard({"": self.frame}).to_dict("records")
        found = ", ".join(f"{name} {counts[name]}" for name in VERDICTS if counts[name])
        return f"{found}; {counts['surprises']} surprises"

    def _repr_html_(self) -> str:
        frame = self.frame
        groups = {"SURPRISES": frame[frame["surprise"].astype(bool)]}
        groups |= {verdict: frame[frame["verdict"] == verdict] for verdict in VERDICTS}
        html = f"<p>{len(frame)} claims: {self!r}.</p>"
        for title, claims in groups.items():
            if len(claims):
                shown = claims.drop(columns=["verdict", "surprise"])
                table = shown.loc[:, shown.ne("").any()].to_html(
                    index=False, border=0, justify="left"
                )
                table = table.replace("<td>", '<td style="text-align: left">')
                state = " open" if title in ("SURPRISES", "differs") else ""
                html += f"<details{state}><summary><b>{title}</b> ({len(claims)})</summary>"
                html += f"{table}</details>"
        return html


def scoreboard(ledgers: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Count the verdicts and the surprises of each ledger, given as its frame.

    Examples
    --------
    >>> claims = pd.DataFrame({"verdict": ["fitted", "fitted"], "surprise": False})
    >>> scoreboard({"paper": claims})[["fitted", "surprises"]]
           fitted  surprises
    paper       2          0
    """
    rows = [
        [*(claims["verdict"].eq(verdict).sum() for verdict in VERDICTS), claims["surprise"].sum()]
        for claims in ledgers.values()
    ]
    return pd.DataFrame(rows, list(ledgers), [*VERDICTS, "surprises"], dtype=int)


def _match(printed: Any, computed: Any) -> tuple[bool, str]:
    """Say whether the two agree, and write ours the way the paper writes its own."""
    if isinstance(printed, float):
        raise TypeError(f"Type the printed {printed} as a string, so that its precision is known.")
    if isinstance(computed, np.ndarray):
        computed = computed.tolist()
    if isinstance(printed, list) and _is_collection(computed):
        ours = list(computed)
        if len(ours) != len(printed):
            return False, _text(ours)
        pairs = [_match(*pair) for pair in zip(printed, ours, strict=True)]
        return all(equal for equal, _ in pairs), ", ".join(text for _, text in pairs)
    if isinstance(printed, set | frozenset) and _is_collection(computed):
        computed = set(computed)
    elif isinstance(printed, str) and isinstance(computed, Real) and np.isfinite(float(computed)):
        try:
            number = Decimal(printed.replace("−", "-").replace(",", ""))
            # 12 digits first, so that a half stored as 0.62499999999999994 still rounds up.
            rounded = Decimal(f"{float(computed):.12g}").quantize(number, ROUND_HALF_UP)
        except InvalidOperation:
            return False, _text(computed)
        return rounded == number, f"{rounded:f}"
    elif _is_collection(computed):
        computed = tuple(computed)
        return isinstance(printed, tuple) and printed == computed, _text(computed)
    return bool(printed == computed), _text(computed)


def _is_collection(value: Any) -> bool:
    return (
        isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0
    )


def _text(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(_text, value), key=lambda text: (len(text), text))) + "}"
    if isinstance(value, tuple):
        return f"({', '.join(map(_text, value))})"
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return f"{value:.10g}" if isinstance(value, float) else str(value)
