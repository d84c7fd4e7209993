"""Formulas and rules (Definitions 11 to 19), which print as a person would write them."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass

from rsutils._checks import check_choice

WORDING = {1: "{}", -1: "no {}", 0: "{} unsure"}


class Formula(Mapping[Hashable, int]):
    """A conjunction of literals: a read-only mapping from attribute to 1, -1 or 0.

    Parameters
    ----------
    literals : dict of attribute to 1 (has), -1 (has not) or 0 (unsure)

    Examples
    --------
    >>> formula = Formula({"fever": 1, "cough": -1, "test": 0})
    >>> formula
    fever and no cough and test unsure
    >>> formula.notation
    '(fever, 1) ∧ (cough, -1) ∧ (test, 0)'
    """

    def __init__(self, literals: Mapping[Hashable, int]) -> None:
        for name, value in literals.items():
            if value not in WORDING:
                raise ValueError(f"The value of {name!r} must be 1, -1 or 0, not {value!r}.")
        self._literals = dict(literals)

    def __getitem__(self, attribute: Hashable) -> int:
        return self._literals[attribute]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._literals)

    def __len__(self) -> int:
        return len(self._literals)

    def __hash__(self) -> int:
        return hash(frozenset(self._literals.items()))

    def __repr__(self) -> str:
        return " and ".join(WORDING[v].format(name) for name, v in self.items()) or "anything"

    @property
    def notation(self) -> str:
        """The formula as the paper writes it."""
        return " ∧ ".join(f"({name}, {value})" for name, value in self.items())


@dataclass(frozen=True)
class Rule:
    """A link between a formula on the conditions and one value of one decision.

    Parameters
    ----------
    conditions : dict of attribute to 1, -1 or 0
    decision : str
    value : {1, -1, 0}, default 1
    backward : bool, default False
        The rule reads from the decision to the conditions.

    Examples
    --------
    >>> Rule({"fever": 1, "sneeze": -1}, "flu")
    if fever and no sneeze then flu
    >>> Rule({"fever": -1}, "flu", -1, backward=True).notation
    '(flu, -1) → (fever, -1)'
    """

    conditions: Mapping[Hashable, int]
    decision: Hashable
    value: int = 1
    backward: bool = False

    def __post_init__(self) -> None:
        check_choice("decision value", self.value, WORDING)
        object.__setattr__(self, "conditions", Formula(self.conditions))

    def _sides(self) -> list[Formula]:
        sides = [Formula(self.conditions), Formula({self.decision: self.value})]
        return sides[::-1] if self.backward else sides

    def __repr__(self) -> str:
        return "if {} then {}".format(*self._sides())

    @property
    def literals(self) -> Formula:
        """Both sides together: what a node must meet to satisfy the rule."""
        return Formula({**self.conditions, self.decision: self.value})

    @property
    def notation(self) -> str:
        """The rule as the paper writes it."""
        return " → ".join(side.notation for side in self._sides())
