import numpy as np
import pandas as pd
import pytest

import rsutils as rs
from rsutils.tables.schema import UnseenCategoryWarning

TRAINING = """id,code,region,dose,ward,sold
p1,007,NA,1.5,1,yes
p2,7,EU,2.5,2,no
p3,x9,NA,3.5,1,yes
p4,7,EU,4.5,2,no
"""


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "training.csv").write_text(TRAINING, encoding="utf-8")
    return rs.read_table(path, "sold", not_missing="NA", categorical=["code", "ward"])


@pytest.fixture
def read(tmp_path, table):
    def read(text, like=table, **options):
        (path := tmp_path / "new.csv").write_text(text, encoding="utf-8")
        return rs.read_rows(path, like=like, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,code,region,dose,ward\nq1,007,NA,2,1\nq2,7,EU,0.5,2\n",
        "id,code,region,dose,ward,sold\nq1,007,NA,2,1,\nq2,7,EU,0.5,2,\n",
        "March\n\nid;Ward;note;DOSE;region;code\nq1;1;#REF!;2;NA;007\nq2;2;5;0,5;eu;7\n",
    ],
)
def test_new_rows_are_read_as_the_table_was(read, text):
    rows = read(text)
    assert rows.index.tolist() == ["q1", "q2"]
    assert rows.columns.tolist() == ["code", "region", "dose", "ward"]
    assert rows.to_numpy().tolist() == [["007", "NA", 2, 1], ["7", "EU", 0.5, 2]]


def test_one_row_with_a_gap(read):
    row = read("code,region,dose,ward\n7,NA,NA,2\n").loc[0]
    assert (row["code"], row["region"], np.isnan(row["dose"])) == ("7", "NA", True)


def test_what_does_not_fit_is_named(read):
    with pytest.raises(ValueError, match="'dose'"):
        read("code,region,ward\n7,EU,2\n")
    with pytest.raises(ValueError, match="'dose'.*'high'"):
        read("code,region,dose,ward\n7,EU,high,2\n")
    with pytest.warns(UnseenCategoryWarning, match=r"'region'.*'AS' \(2 rows\)"):
        assert read("code,region,dose,ward\n7,AS,1,2\n7,AS,2,2\n")["region"].tolist() == ["AS"] * 2


def test_one_attribute_and_named_row_labels(read, table):
    assert read("dose\n1.5\n2\n", table.keep("dose"))["dose"].tolist() == [1.5, 2]
    rows = read("dose,ticket\n1.5,007\n", table.keep("dose"), index="ticket")
    pd.testing.assert_index_equal(rows.index, pd.Index(["007"], name="ticket"))


def test_attributes_that_were_cut_take_raw_numbers(read, table):
    assert read("x;dose\na;1,5\nb;4\n", table.keep("dose").discretize(2))["dose"].tolist() == [
        1.5,
        4,
    ]


def test_a_single_row_keeps_its_label_wherever_it_stands(read, table):
    assert read("dose,ID\n1.5,q9\n", table.keep("dose")).index.tolist() == ["q9"]
    grades = rs.DecisionTable(pd.DataFrame({"grade": ["average", "poor"], "d": [0, 1]}), "d")
    assert read("grade\naverage\n", grades)["grade"].tolist() == ["average"]


def test_a_decision_without_a_header_is_not_taken_for_an_attribute(read, tmp_path):
    (path := tmp_path / "training.data").write_text(text := "1,5,6\n2,7,8\n", encoding="utf-8")
    table, values = rs.read_table(path, 0, header=False), [[5, 6], [7, 8]]
    with pytest.raises(ValueError, match="decision=0.*decision=False"):
        read(text, table, header=False)
    assert read(text, table, header=False, decision=0).to_numpy().tolist() == values
    assert read("5,6\n7,8\n", table, header=False).to_numpy().tolist() == values
    assert read("5,6\n", table.keep("a1"), header=False, decision=False)["a1"].tolist() == [5]
