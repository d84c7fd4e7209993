"""Rules as JSON. docs/rules.md describes the format."""

import json
import math
from collections.abc import Hashable
from typing import Any

import pandas as pd

from rsutils._checks import check_choice, check_count, check_share
from rsutils.rough.rules.applying import origin_of
from rsutils.rough.rules.rule import Condition, Origin, Rule
from rsutils.tables.intervals import Interval
from rsutils.tables.schema import Attribute, Schema

FORMAT, VERSION = "rsutils rules", 1
NUMBERS = ("support", "confidence", "coverage")


def write(rules: pd.DataFrame) -> str:
    """Return the text of a file of rules, with a line for each attribute and each rule."""
    origin, schema, entries = origin_of(rules), Schema.of(rules), []
    for name in schema.names:
        if not isinstance(name, str | int | float):
            raise ValueError(f"Column {name!r} cannot be saved under that name. Rename it as text.")
    for row in sorted(rules.to_dict("records"), key=lambda row: row["rule"].position):
        rule = row["rule"]
        tests = [
            {"attribute": c.attribute, "not_in" if c.negated else "in": [*map(_plain, c.values)]}
            for c in rule.conditions
        ]
        then = {"then_not": rule.decision} if rule.negated else {"then": row["decision"]}
        facts = then | {name: row[name] for name in ("kind", *NUMBERS) if name in row}
        entries.append({"if": tests} | {name: _plain(value) for name, value in facts.items()})
    document = {
        "format": FORMAT,
        "version": VERSION,
        "method": origin.method,
        "decision": _plain(schema.decision),
        "classes": [{"class": _plain(label), "share": share} for label, share in origin.shares],
        "attributes": [
            {"name": a.name, "kind": a.kind, "categories": [*map(_plain, a.categories)]}
            for a in schema.attributes
        ],
        "rules": entries,
    }
    # Reading the entries back gives their text, and shows now that the file will load later.
    rows, _ = _rows(document)
    document["rules"] = [{"text": row["rule"]} | e for row, e in zip(rows, entries, strict=True)]
    return "{\n" + ",\n".join(_field(*item) for item in document.items()) + "\n}\n"


def read(content: bytes) -> tuple[list[dict[str, Any]], Origin]:
    """Return a file's rules with their numbers, and what they share, or raise a ValueError."""
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(
            f"It is damaged, or is not JSON ({error}). Rules that you pickled load with "
            "pd.read_pickle."
        ) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError(f'It is not a file of rules: it lacks "format": "{FORMAT}".')
    try:
        check_count("The version", document["version"], least=1)
        if document["version"] <= VERSION:
            return _rows(document)
    except KeyError as error:
        raise ValueError(f"It is damaged: {error} is missing.") from error
    except (AttributeError, OverflowError, TypeError, ValueError) as error:
        raise ValueError(f"It is damaged: {error}") from error
    raise ValueError(
        f"It has version {document['version']} of the format, which is newer than this package's "
        f"{VERSION}. Upgrade the package."
    )


def _rows(document: dict[str, Any]) -> tuple[list[dict[str, Any]], Origin]:
    attributes = {
        a["name"]: Attribute(a["name"], a["kind"], _values(a["categories"]))
        for a in document["attributes"]
    }
    shares = {_value(entry["class"]): entry["share"] for entry in document["classes"]}
    for share in shares.values():
        check_share("A class's share", share)
    schema, rows = Schema(tuple(attributes.values()), document["decision"]), []
    origin = Origin(schema, document["method"], tuple(shares.items()))
    for position, entry in enumerate(_list(document["rules"])):
        negated = origin.method == "vote" and "then_not" in entry
        decision = _value(entry["then_not" if negated else "then"])
        if origin.method == "vote":
            check_choice("class", decision, shares)
        rule = Rule.of(
            origin,
            [_condition(test, attributes) for test in _list(entry["if"])],
            decision,
            negated=negated,
            possibly=entry.get("kind") == "possible",
            position=position if origin.method == "first" else 0,
        )
        if entry.get("text", rule) != rule:
            raise ValueError(
                f"rule {position + 1} reads {entry['text']!r} but would act as {rule!r}. If you "
                'meant to change it, change "if" and "then", and delete its "text".'
            )
        check_count("support", entry["support"], least=0 if origin.method == "first" else 1)
        row = {"rule": rule, "support": entry["support"]}
        for name, share in ("confidence", entry["confidence"]), ("coverage", entry.get("coverage")):
            if share is not None or (name == "confidence" and entry["support"]):
                check_share(name, share)  # type: ignore[arg-type]
            row[name] = math.nan if share is None else share
        rows.append(row | ({"kind": entry["kind"]} if "kind" in entry else {}))
    return rows, origin


def _condition(test: dict[str, Any], attributes: dict[Hashable, Attribute]) -> Condition:
    check_choice("attribute", name := test["attribute"], attributes)
    negated, attribute = "not_in" in test, attributes[name]
    values = _values(test["not_in" if negated else "in"])
    for value in values:
        if attribute.kind != "numeric" and value is not None:
            check_choice(f"value of {name!r}:", value, attribute.categories)
        elif not isinstance(value, Interval | int | float | None):
            raise ValueError(f"{name!r} is numeric, so it cannot be {value!r}.")
    return Condition(name, values, negated)


def _plain(value: Any) -> Any:
    """Return a value as JSON can hold it: a date, for one, becomes its text."""
    if isinstance(value, Interval):
        ends = {"low": value.low, "high": value.high}
        return {name: x for name, x in ends.items() if math.isfinite(x)} | {"closed": value.closed}
    if pd.isna(value):
        return None
    return value if isinstance(value, str | int | float) else str(value)


def _value(plain: Any) -> Any:
    if isinstance(plain, list):
        raise ValueError(f"{plain} is not a single value.")
    return Interval(**plain) if isinstance(plain, dict) else plain


def _values(plain: Any) -> tuple[Any, ...]:
    return tuple(map(_value, _list(plain)))


def _list(plain: Any) -> list[Any]:
    if not isinstance(plain, list):
        raise ValueError(f"{plain!r} stands where a list should.")
    return plain


def _field(name: str, value: Any) -> str:
    """Write one field of the document, and each item of a list on a line of its own."""
    if not (isinstance(value, list) and value):
        return f'  "{name}": {json.dumps(value, ensure_ascii=False)}'
    lines = ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value)
    return f'  "{name}": [\n{lines}\n  ]'
