import gzip
import re
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from scipy import io, sparse

import rsutils as rs
from rsutils.tables.reading import read_cells

FILES = Path(__file__).parent / "files"
MATRIX = np.array([[1.5, 3, 1], [2.5, 4, 2], [0.5, 3, 1]])


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_label_that_spells_the_decision_is_not_the_header():
    table = rs.read_table(FILES / "label_like_header.csv", "fraud")
    assert (len(table), table.attributes) == (7, ["age", "income"])


@pytest.mark.parametrize("decision", ["sweet", -1, "class"])
def test_a_first_row_of_data_is_not_the_header(decision):
    with pytest.raises(ValueError, match="header=False"):
        rs.read_table(FILES / "words_no_header.data", decision)
    table = rs.read_table(FILES / "words_no_header.data", -1, header=False)
    assert (len(table), table.attributes, table.decision) == (6, ["a1", "a2", "a3"], "class")


def test_a_second_header_is_not_a_class():
    with pytest.raises(ValueError, match=r"second header.*skip_rows=\[2\]"):
        rs.read_table(FILES / "two_header_rows.csv", "sold")
    assert len(rs.read_table(FILES / "two_header_rows.csv", "sold", skip_rows=[2])) == 6
    assert len(rs.read_table(FILES / "two_header_rows.csv", "sold", header=True)) == 7


def test_signs_of_a_gap_can_be_values(save):
    with pytest.raises(ValueError, match=r"not_missing=\['NA'\]"):
        rs.read_table(FILES / "regions.csv", "sold")
    with pytest.raises(ValueError, match=r"not_missing=\['\*'\]"):
        rs.read_table(FILES / "regions.csv", "sold", not_missing="NA")
    table = rs.read_table(FILES / "regions.csv", "sold", not_missing=["NA", "*"])
    assert table.X.loc[1].tolist() == ["NA", "*"]
    with pytest.raises(ValueError, match=r"not_missing=\['NA'\]"):
        rs.read_table(save("t.csv", "a,d\nNA,y\nEU,n\nLATAM,n\nother,y\n"), "d")
    gaps = save("t.csv", "a,b,c,d\nNA,NA,NA,y\n1,red,TRUE,n\n")
    assert rs.read_table(gaps, "d").X.loc[0].isna().all()


def test_codes_stay_as_typed(save):
    table = rs.read_table(FILES / "codes.csv", "section")
    assert (table.classes.tolist(), table.categorical) == (["1.1", "1.10", "1.2"], ["ward"])
    assert table.X["ward"].tolist()[:2] == ["01", "02"]
    late = save("t.csv", "a,b,n,d\n" + "7,1,5,y\n" * 300 + "007,12345678901234567,6,n\n")
    assert rs.read_table(late, "d").X.iloc[-1].tolist() == ["007", "12345678901234567", 6]


def test_identifiers():
    assert rs.read_table(FILES / "dose_first.csv", "outcome").attributes == ["dose", "weight"]
    path = FILES / "id_and_date_inside.csv"
    table = rs.read_table(path, "flu")
    assert (table.identifiers, table.attributes) == (["record", "seen"], ["fever", "cough"])
    assert rs.read_table(path, "flu", identifiers=["Record"]).attributes[-1] == "seen"
    assert rs.read_table(path, "flu", identifiers=[]).identifiers == []
    assert rs.read_table(path, "flu", index="record").objects[0] == "R602"
    kept = rs.read_table(path, "flu", drop=["fever", "cough"], identifiers=["seen"])
    assert kept.attributes == ["record"]


def test_the_first_column_is_kept_on_request(save):
    path = save("t.csv", "id,a,d\n" + "".join(f"p{i},{i % 2},y\n" for i in range(30)))
    assert rs.read_table(path, "d", index=False).attributes == ["id", "a"]
    only = save("u.csv", "id,d\n" + "".join(f"p{i},y\n" for i in range(30)))
    assert rs.read_table(only, "d", index=False).attributes == ["id"]


def test_encodings(save):
    assert rs.read_table(FILES / "gbk.csv", "诊断").attributes == ["年龄", "性别", "症状"]
    assert rs.read_table(FILES / "cp1250.csv", "grypa").attributes == ["wiek", "płeć", "gorączka"]
    assert rs.read_table(FILES / "two_spellings.csv", "sold").X["drink"].nunique() == 2
    with pytest.raises(ValueError, match="Line 1 is not utf-8.*encoding="):
        rs.read_table(FILES / "gbk.csv", "诊断", encoding="utf-8")
    assert rs.read_table(save("t.csv", "a,d\n£5,y\n".encode("cp1252")), "d").X["a"][0] == 5


WESTERN = ["año;niño", "fièvre;très", "naïve;è", "kg/m³;½", "nº;¥100", "Müller;Genève", "Ø;×"]
OTHERS = [("年龄;是", "gbk"), ("年齢;はい", "cp932"), ("płeć;może", "cp1250"), ("пол;да", "cp1251")]


@pytest.mark.parametrize(("words", "encoding"), [*((w, "cp1252") for w in WESTERN), *OTHERS])
def test_a_file_of_few_words_is_read_as_typed(save, words, encoding):
    name, value = words.split(";")
    text = f"n;{name};d\n" + "".join(f"{i % 3};{value};yes\n" for i in range(12))
    assert rs.read_table(save("t.csv", text.encode(encoding)), "d").X[name][0] == value


@pytest.mark.parametrize(
    ("word", "encoding"), [("высокая", "cp1251"), ("élevée", "cp1252"), ("Łódź", "utf-8")]
)
def test_a_late_foreign_word_is_read_as_typed(save, word, encoding):
    text = "a,d\n" + "plain,y\n" * 30_000 + f"{word},n\n"
    assert rs.read_table(save("t.csv", text.encode(encoding)), "d").X["a"].iloc[-1] == word


@pytest.mark.parametrize(
    ("text", "decision"),
    [
        ("1.5,3,1\n2.5,4,2\n.5,3,1\n\n", -1),
        ("1,1.5,3\n2,2.5,4\n1,0.5,3\n", 0),
        (" 1.5  3.0 1 \n 2.5  4.0 2\n 0.5\t3.0 1\n\x1a", 2),
        ("1,5 3,0 1\n2,5 4,0 2\n0,5 3,0 1\n", -1),
        ("1,5;3;1;\n2,5;4;2;\n0,5;3;1;\n", -1),
    ],
)
def test_text_without_a_header(save, text, decision):
    table = rs.read_table(path := save("t.data", text), decision, header=False)
    assert table.frame.columns.tolist() == ["a1", "a2", "class"]
    assert table.frame.to_numpy().tolist() == MATRIX.tolist()
    with pytest.raises(ValueError, match="header=False"):
        rs.read_table(path, decision)
    with pytest.raises(ValueError, match="position"):
        rs.read_table(path, header=False)


def test_a_title_over_rows_without_a_header_is_the_line_to_skip(save):
    with pytest.raises(ValueError, match=r"skip_rows=\[1\]"):
        rs.read_table(save("t.data", "My data\n1,2,y\n3,4,n\n"), -1, header=False)


def test_a_header_may_hold_numbers(save):
    path = save("t.csv", "Spectra\n400,410,kind\n1,2,y\n3,4,n\n")
    assert rs.read_table(path, "kind").attributes == ["400", "410"]
    assert rs.read_table(path, -1, header=True).decision == "kind"


def test_matlab(tmp_path):
    path, X, y = tmp_path / "t.mat", MATRIX[:, :2], MATRIX[:, 2:]
    for variables in [{"X": X, "Y": y}, {"fea": sparse.csc_matrix(X), "gnd": y.T.astype("uint8")}]:
        io.savemat(path, variables)
        assert rs.read_table(path).frame.to_numpy().tolist() == MATRIX.tolist()
    io.savemat(path, {"X": X, "Y": np.array(["ill", "well", "ill"], object)})
    assert rs.read_table(path).classes.tolist() == ["ill", "well"]
    io.savemat(path, {"data": MATRIX})
    assert rs.read_table(path, -1).y.tolist() == [1, 2, 1]
    assert rs.read_table(path, -1, missing=4, skip_rows=[1]).X["a2"].isna().tolist() == [1, 0]
    with pytest.raises(ValueError, match="position"):
        rs.read_table(path)
    io.savemat(path, {"X": X, "Y": y[:2]})
    with pytest.raises(ValueError, match=r"X \(3, 2\).*Y \(2,\)"):
        rs.read_table(path)


def test_arff_as_weka_reads_it(save):
    table = rs.read_table(FILES / "quoted_names.arff", "repaid")
    assert table.attributes == ["start date", "due date", "branch"]
    assert table.categorical == ["due date", "branch"]
    assert table.X["branch"].tolist() == ["007", "7", "007"]
    head = "% c\n@RELATION r\n@ATTRIBUTE n INTEGER [0,9]\n@attribute w{a, 'b, c', 'it\\'s'} % c\n"
    head += "@attribute d {no,yes}\n@DATA\n"
    rows = "1\t'b, c'\tno\n{0 2, 2 yes}\n?,'it\\'s',yes\n"
    frame = rs.read_table(save("t.arff", head + rows)).frame.fillna(-1)
    assert frame.to_numpy().tolist() == [[1, "b, c", "no"], [2, "a", "yes"], [-1, "it's", "yes"]]
    with pytest.raises(ValueError, match=r"'yse' \(line 7\).*does not list"):
        rs.read_table(save("t.arff", head + "1,a,yse\n"))


def test_keel(save):
    text = "@relation r\n@attribute Class {a, b}\n@attribute x real[0.5, 2.5]\n"
    text += "@attribute z integer [1, 2]\n@attribute size {very big, small}\n"
    text += "@inputs x, size\n@outputs Class\n@data\na, 0.5, 1, very big\nb, <null>, 2, small\n"
    table = rs.read_table(save("t-10-1tra.dat", text))
    assert table.frame.fillna(-1).to_numpy().tolist() == [
        [0.5, "very big", "a"],
        [-1, "small", "b"],
    ]


def test_orange(save):
    text = "name\tkind\tlegs\tmass\nstring\td\t2 4\tc\nmeta\tclass\n"
    text += "hen\tbird\t2\t1.5\ncat\tbeast\t4\t?\n"
    table = rs.read_table(path := save("t.tab", text))
    assert (table.decision, table.attributes, table.categorical) == (
        "kind",
        ["legs", "mass"],
        ["legs"],
    )
    assert rs.read_table(path, index="name").objects.tolist() == ["hen", "cat"]
    assert len(rs.read_table(save("t.tab", "a\td\n1\ty\n2\tn\n"), "d")) == 2


def test_workbooks(tmp_path):
    merged = rs.read_table(FILES / "merged_cells.xlsx", "blight")
    assert merged.X["field"].tolist() == ["north", "north", "south", "south"]
    assert merged.y.tolist() == ["yes", "yes", "no", "no"]
    workbook(
        path := tmp_path / "t.xlsx", data=[["a", "d"], [1.125, "y"], ["3,5", "n"], ["#N/A", "n"]]
    )
    assert rs.read_table(path, "d").X["a"].fillna(0).tolist() == [1.125, 3.5, 0]
    workbook(path, data=[["a", "d"], [1, "y"], ["#DIV/0!", "n"]])
    with pytest.raises(ValueError, match=r"'#DIV/0!' \(line 3\)"):
        rs.read_table(path, "d")
    workbook(path, old=[["a", "d"], [1, "y"]], new=[["a", "d"], [2, "y"]])
    with pytest.raises(ValueError, match="'old', 'new'.*sheet="):
        rs.read_table(path, "d")
    assert rs.read_table(path, "d", sheet="new").X["a"][0] == 2


def test_a_title_or_a_note_merged_across_the_table_is_no_row(tmp_path):
    rows = [["Our shop"], ["a", "b", "d"], ["x", "p", "y"], ["z", "q", "n"], ["Source: our till"]]
    book = workbook(path := tmp_path / "t.xlsx", data=rows)
    book["data"].merge_cells("A1:C1")
    book["data"].merge_cells("A5:C5")
    book.save(path)
    with pytest.raises(ValueError, match=r"note.*skip_rows=\[5\]"):
        rs.read_table(path, "d")
    assert rs.read_table(path, -1, skip_rows=[5]).y.tolist() == ["y", "n"]


def test_a_far_stray_cell(tmp_path):
    book = workbook(path := tmp_path / "t.xlsx", notes=[["x"]], data=[["a", "d"], [1, "y"]])
    book["notes"]["XFD1048576"] = "x"
    book.save(path)
    assert len(rs.read_table(path, "d")) == 1
    book["data"]["XFD1048576"] = "x"
    book.save(path)
    with pytest.raises(ValueError, match="far from the table"):
        rs.read_table(path, "d")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.parquet", b"PAR1\x15\x04\x15\x80\x00\x00", "none of the formats.*ARFF"),
        ("t.csv", (FILES / "merged_cells.xlsx").read_bytes(), "none of the formats"),
        ("t.csv", b"a,d\n" + b"1,y\n" * 999 + b"1\x005,n\n", "holds the byte"),
        ("t.json", b'[{"a": 1, "d": 2}]', "none of the formats"),
        ("t.xlsx", b"a,d\n1,y\n", "name it .csv"),
        ("t.mat", b"a,d\n1,y\n", "MATLAB file cannot be read"),
        ("t.csv.gz", gzip.compress(b"a,d\n1,y\n" * 99)[:-12], "whole gzip"),
        ("t.csv.gz", gzip.compress(b"a,d\n1,y\n")[:10] + b"\xff" * 20, "whole gzip"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_is_explained(save, name, content, message):
    with pytest.raises(ValueError, match=message):
        rs.read_table(save(name, content), "d")


def test_a_mistyped_file_name():
    with pytest.raises(FileNotFoundError, match=re.escape("Did you mean 'codes.csv'?")):
        rs.read_table(FILES / "code.csv", "section")


def test_bare_cells(save):
    cells = read_cells(save("t.csv", "Table 2\n\nset;ours\niris; 85,30\nwine;\n"))
    assert cells.index.tolist() == [1, 3, 4, 5]
    assert cells.to_numpy().tolist() == [
        ["Table 2", ""],
        ["set", "ours"],
        ["iris", "85,30"],
        ["wine", ""],
    ]
    assert read_cells(FILES / "merged_cells.xlsx").loc[3].tolist() == ["2.5", "north", "yes"]
