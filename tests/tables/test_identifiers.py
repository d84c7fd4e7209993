import numpy as np
import pandas as pd
import pytest

import rsutils as rs
from rsutils.tables import example_path
from rsutils.tables.identifiers import is_identifier

N = 60
RNG = np.random.default_rng(0)
DAYS = pd.Timestamp("2024-01-01") + pd.to_timedelta(RNG.integers(40, size=N), "D")
BASE = pd.DataFrame({"fever": RNG.choice(["high", "none"], N), "flu": RNG.integers(2, size=N)})

IDENTIFIERS = {
    "x": np.arange(N) + 1000,
    "some rows of many": RNG.permutation(80)[:N],
    "with gaps": np.where(np.arange(N) % 9, np.arange(N), np.nan),
    "PatientID": RNG.integers(10**6, size=N),
    "patient_no": np.arange(N) * 2 // 3 * 17,
    "Sample code number": RNG.permutation(N) * 9973,
    "userid": RNG.permutation(N) * 9973,
    "patient_id": np.arange(N) // 3 * 17,
    "who": [f"R{i * 7}" for i in range(N)],
    "as category": pd.Categorical([f"R{i}" for i in range(N)]),
    "id": [*map(str, range(N - 1)), "17b"],
    "seen": DAYS,
    "zoned": DAYS.tz_localize("UTC"),
    "day": DAYS.date,
    "written": DAYS.strftime("%d/%m/%Y"),
    "spelt": DAYS.strftime("%d %b %Y"),
    "visit date": DAYS.strftime("%Y%m%d").astype(int),
}
ATTRIBUTES = {
    "salary": np.sort(RNG.choice(np.arange(30_000, 90_000), N, replace=False)),
    "pay": np.sort(RNG.choice(np.arange(30_000, 90_000), N, replace=False)),
    "dose": np.arange(N),
    "Dose (mg)": np.arange(N) + 1,
    "given": np.arange(N) * 5,
    "year": np.arange(N) + 1960,
    "x": np.arange(N) / 10,
    "as text": (np.arange(N) / 7).astype(str),
    "lipid": RNG.integers(100, 900, N),
    "NO": RNG.integers(100, 900, N),
    "number of visits": RNG.integers(200, size=N),
    "store_id": RNG.integers(6, size=N),
    "town": RNG.integers(20, size=N).astype(str),
    "days to due date": np.arange(N) % 40,
    "birth date": np.arange(N) % 40 + 1950,
    "transaction code": np.arange(N) % 20,
    "band": pd.cut(np.arange(N), N),
}


def with_column(name, values):
    frame = BASE.copy()
    frame.insert(1, name, values)
    return frame


@pytest.mark.parametrize(("name", "values"), IDENTIFIERS.items(), ids=list(IDENTIFIERS))
def test_an_identifier_is_set_aside_in_any_order_of_the_rows(name, values):
    frame = with_column(name, values)
    for rows in (frame, frame.sample(frac=1, random_state=0), frame.sort_values(name)):
        for categorical in (None, "all"):
            table = rs.DecisionTable(rows, "flu", categorical)
            assert (table.identifiers, table.attributes) == ([name], ["fever"])
            assert table.values.shape == table.X.shape == (N, 1)


@pytest.mark.parametrize(("name", "values"), ATTRIBUTES.items(), ids=list(ATTRIBUTES))
def test_a_measurement_stays_in_any_order_of_the_rows(name, values):
    frame = with_column(name, values)
    for rows in (frame, frame.sample(frac=1, random_state=0), frame.sort_values(name)):
        for categorical in (None, "all"):
            assert rs.DecisionTable(rows, "flu", categorical).identifiers == []


def test_a_textbooks_table_loses_only_what_is_headed_as_an_identifier():
    frame = pd.DataFrame({"a": range(8), "colour": list("pqrstuvw"), "No.": range(1, 9), "d": 0})
    assert rs.DecisionTable(frame, "d").identifiers == ["No."]


def test_a_short_table_loses_its_dates_and_keeps_its_kinds():
    kinds = list("abcdeabc")
    days = [f"2024-03-{day:02}" for day in range(1, 9)]
    frame = pd.DataFrame({"subject": kinds, "drug name": kinds, "seen": days, "d": 0})
    assert rs.DecisionTable(frame.assign(case=range(101, 109)), "d").identifiers == ["seen", "case"]


@pytest.mark.parametrize("values", [range(8), range(1, 9), [f"x{i}" for i in range(8)]])
def test_a_files_first_column_needs_fewer_rows_to_be_an_identifier(values):
    assert is_identifier(pd.Series(values, name="U"), leading=True)
    assert not is_identifier(pd.Series(values, name="U"))
    assert not is_identifier(pd.Series(values, name="dose"), leading=True)


def test_the_table_says_so_and_can_be_overruled():
    frame = with_column("who", IDENTIFIERS["who"]).assign(ward=1)
    table = rs.DecisionTable(frame, "flu")
    assert "identifiers: 'who'" in repr(table)
    assert "identifiers: &#x27;who" in table._repr_html_()
    assert table.describe()["kind"].tolist() == ["categorical", "identifier", "numeric"]
    with pytest.raises(ValueError, match=r"'who' was set aside.*identifiers=\[\]"):
        table.positions(["who"])
    assert table.keep(["who"]).attributes == ["who"]
    assert rs.DecisionTable(frame, "flu", identifiers=[]).attributes == ["fever", "who", "ward"]
    assert rs.DecisionTable(frame, "flu", identifiers="ward").attributes == ["fever", "who"]
    with pytest.raises(ValueError, match="Did you mean 'who'"):
        rs.DecisionTable(frame, "flu", identifiers=["Who"])
    with pytest.raises(ValueError, match="'who' would only name the rows"):
        rs.DecisionTable(frame[["who", "flu"]], "flu")


@pytest.mark.parametrize("identifiers", [None, []])
def test_derived_tables_do_not_detect_afresh(identifiers):
    # Each town occurs three times in all, but only once in the first twenty rows.
    frame = with_column("x", np.arange(N)).assign(town=[f"t{i % 20}" for i in range(N)])
    table = rs.DecisionTable(frame, "flu", identifiers=identifiers)
    first = table.take(range(20))
    for made in (first, first.sample(18), first.hide_labels(0.5), first.discretize(20)):
        assert (made.attributes, made.identifiers) == (table.attributes, table.identifiers)
    assert first.keep(table.attributes).attributes == table.attributes


def test_no_bundled_table_loses_a_column():
    tables = [rs.load_dataset(name) for name in rs.list_datasets()]
    paths = example_path("flu").parent.glob("*.csv")
    tables += [
        rs.load_example(path.stem)
        for path in paths
        if path.stem.startswith(("flu", "semi", "multi"))
    ]
    assert [table.identifiers for table in tables if table.identifiers] == []
