"""A reader's results reach the workbook as they were, and replace nothing."""

from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import rsutils as rs
from rsutils.report import saving
from rsutils.report.saving import save_numbered, write_workbook

TEXTS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "#N/A", "007", "1/2", "TRUE", "é ≤ 日本 <b>&"]
TEXTS += ["bell\x07", "\x00\x0b\x1f", "two\r\nlines", "_x0007_", "_x0007\x07"]
SHEETS = {"Scores": pd.DataFrame({"accuracy": [0.5]})}


def read(path):
    """Read the first sheet with another library than the one that wrote it."""
    with path.open("rb") as stream:
        return CalamineWorkbook.from_filelike(stream).get_sheet_by_index(0).to_python()


@pytest.mark.parametrize("text", TEXTS)
def test_text_stays_text_in_cells_headers_and_row_labels(text, tmp_path):
    frame = pd.DataFrame({text: [text]}, pd.Index([text], name=text))
    write_workbook({"Text": frame}, path := tmp_path / "text.xlsx")
    assert read(path) == [[text, text], [text, text]]
    cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
    assert {(cell.data_type, cell.quotePrefix) for cell in cells} == {("s", text in TEXTS[:5])}


def test_characters_that_no_file_can_hold_leave_the_workbook_readable(tmp_path):
    write_workbook({"Text": pd.DataFrame([["a\ud800b\uffff"]], dtype=object)}, tmp_path / "a.xlsx")
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["B2"].value == "a?b_xFFFF_"


def test_numbers_keep_their_kind_unless_excel_would_change_them(tmp_path):
    values = [np.int64(-3), 0.25, np.True_, np.nan, pd.NA, None, 10**17 + 1, -np.inf, ["a", "b"]]
    write_workbook({"Values": pd.DataFrame({"value": values})}, path := tmp_path / "values.xlsx")
    expected = [-3, 0.25, True, "", "", "", "100000000000000001", "-inf", "['a', 'b']"]
    assert [value for _, value in read(path)[1:]] == expected


def test_rules_and_their_classes_stay_text(tmp_path):
    X, y = pd.DataFrame({"=A1": ["=B1", "=C1"] * 20}), pd.Series(["=D1", "=E1"] * 20, name="=F1")
    rules = rs.RuleClassifier().fit(X, y).rules_
    write_workbook({"Rules": rules}, path := tmp_path / "rules.xlsx")
    assert [row[1:3] for row in read(path)[1:]] == rules[["rule", "decision"]].to_numpy().tolist()


def test_what_a_sheet_cannot_hold_is_refused_and_not_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "MAX_ROWS", 3)
    with pytest.raises(ValueError, match="'Long' has 3 rows"):
        write_workbook({"Long": pd.DataFrame({"a": range(3)})}, tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="longer than a cell holds"):
        write_workbook({"Text": pd.DataFrame({"a": ["x" * 40_000]})}, tmp_path / "a.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_the_same_results_reuse_their_file_and_others_get_the_next(tmp_path):
    other, path = {"Scores": SHEETS["Scores"] + 0.1}, tmp_path / "results" / "v1.2.xlsx"
    files = [save_numbered(partial(write_workbook, s), path) for s in (SHEETS, other) * 2]
    assert [file.name for file in files] == ["v1.2.xlsx", "v1.2-2.xlsx"] * 2
    assert [read(file)[1][1] for file in files] == [0.5, 0.6] * 2


def test_an_edited_workbook_or_any_other_file_is_left_as_it_is(tmp_path):
    write_workbook(SHEETS, path := tmp_path / "mine.xlsx")
    book = openpyxl.load_workbook(path)
    book.active["D1"] = "my note"
    book.save(path)
    (tmp_path / "mine-2.xlsx").write_bytes(b"not a workbook")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert save_numbered(partial(write_workbook, SHEETS), path).name == "mine-3.xlsx"
    assert {file: file.read_bytes() for file in before} == before
