import gzip

import numpy as np
import pandas as pd
import pytest

import rsutils as rs
from rsutils.tables import dataset_path
from rsutils.tables.reading import files
from rsutils.tables.reading.grid import Grid

CLEAN = """id,dose,city,stay,outcome
p1,1.5,Köln,3,Yes
p2,0.25,None,12,No
p3,,Oslo,7,
p4,1250.5,Köln,1,No
p5,2,,4,Yes
"""
EXPECTED = pd.DataFrame(
    {
        "dose": [1.5, 0.25, np.nan, 1250.5, 2],
        "city": ["Köln", "None", "Oslo", "Köln", np.nan],
        "stay": [3, 12, 7, 1, 4],
        "outcome": ["Yes", "No", np.nan, "No", "Yes"],
    },
    pd.Index(["p1", "p2", "p3", "p4", "p5"], name="id"),
)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", decision="outcome", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return rs.read_table(tmp_path / name, decision, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        EUROPEAN,
        EUROPEAN.replace("1250,5", "1.250,5"),
        EUROPEAN.replace("1250,5", "1 250,5"),
        "sep=;\n" + EUROPEAN,
        CLEAN.replace("1250.5", '"1,250.5"'),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",,", ",?,").replace(",\n", ",?\n").replace(",", "  "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\r\n,,,\r\n\r\n"),
        CLEAN.replace("outcome", " OUTCOME"),
        "Ward 7, by outcome\nTarget:,outcome\n\n" + CLEAN,
        "".join(f",{line.replace(',', ',,', 1)}\n" for line in CLEAN.splitlines()),
        *(CLEAN.replace(",,", f",{gap},") for gap in ["?", "NA", "NaN", "n/a", "*"]),
        *(CLEAN.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "windows-1252"]),
    ],
)
def test_a_messy_file_gives_the_clean_table(read, content):
    pd.testing.assert_frame_equal(read(content).frame, EXPECTED)


def test_other_formats(read, tmp_path):
    pd.testing.assert_frame_equal(read(gzip.compress(CLEAN.encode()), "t.CSV.gz").frame, EXPECTED)
    with pd.ExcelWriter(path := tmp_path / "t.xlsx") as book:
        pd.DataFrame({"notes": ["see next sheet"]}).to_excel(book, sheet_name="read me")
        EXPECTED.to_excel(book, sheet_name="data", startrow=2, startcol=1)
    pd.testing.assert_frame_equal(rs.read_table(path, "outcome").frame, EXPECTED)
    arff = "@relation r\n@attribute dose numeric\n@attribute ward {1,2}\n@attribute outcome {y,n}\n"
    table = read(arff + "@data\n1.250,2,y\n?,1,?\n", "t.arff")
    assert (table.categorical, table.X["dose"][0], len(table.unlabelled)) == (["ward"], 1.25, 1)


@pytest.mark.parametrize("name", ["annealing", "autos", "credit", "german", "horse_colic", "wdbc"])
def test_real_files_read_as_pandas_reads_them(name):
    expected = rs.load_dataset(name).frame
    found = rs.read_table(
        dataset_path(name), expected.columns[-1], categorical=expected.columns[-1]
    ).frame
    pd.testing.assert_frame_equal(found, expected)


def column(*cells):
    return "x;a;outcome\n" + "".join(f"k;{cell};y\n" for cell in cells)


@pytest.mark.parametrize(
    ("content", "message", "options", "values"),
    [
        (
            column(1, 2, "tbd"),
            r"'a'.*'tbd' \(line 4\).*missing=",
            {"missing": "tbd"},
            [1, 2, np.nan],
        ),
        (column(1, 2, "3+"), r"categorical=\['a'\]", {"categorical": "A"}, ["1", "2", "3+"]),
        (column("mg", "1,5", 2), r"'mg'.*skip_rows=\[2\]", {"skip_rows": [2]}, [1.5, 2]),
        (column("1,250", 3), "'a' has '1,250'.*decimal=", {"decimal": ","}, [1.25, 3]),
        (column("1.250", 3), "'a' has '1.250'.*decimal=", {"decimal": ","}, [1250, 3]),
        (column("1 250", 3), "'a' has '1 250'.*decimal=", {"decimal": "."}, [1250, 3]),
        (
            column("Aa", "aa"),
            "'a' has 'Aa' and 'aa'.*letter_case=",
            {"letter_case": "keep"},
            ["Aa", "aa"],
        ),
        (column("Aa", "aa"), "letter_case=", {"letter_case": "merge"}, ["Aa", "Aa"]),
        (column(*"----", 1, 2, 3), "'-'", {"missing": ["-", 3]}, [*[np.nan] * 4, 1, 2, np.nan]),
        (column(1) + "Total (n=1);1;\nk;2;y\n", "totals", {"skip_rows": [3]}, [1, 2]),
        (column(1) + column(2), "repeats the header", {"skip_rows": [3]}, [1, 2]),
        (column("#DIV/0!", 2), r"'#DIV/0!' \(line 2\).*error", {"missing": "#DIV/0!"}, [np.nan, 2]),
        (column("EU", "NA"), r"not_missing=\['NA'\]", {"missing": "NA"}, ["EU", np.nan]),
        (column("1,5", "2.5"), "'2.5'", {"categorical": "a"}, ["1,5", "2.5"]),
        (column(1, "inf", 2), "'inf'", {"missing": "inf"}, [1, np.nan, 2]),
        (column("5%", 3), "with '%' and without", {"categorical": "a"}, ["5%", "3"]),
        (column(1, 2) + "Total;3;\n", r"totals.*skip_rows=\[4\]", {"skip_rows": [4]}, [1, 2]),
        (column(1, 2, 4, 8) + ";15;\n", "totals", {"skip_rows": [6]}, [1, 2, 4, 8]),
        (column(1, 2) + "Source: our ward;;\n", "note", {"skip_rows": [4]}, [1, 2]),
        (column(1, "2;3"), r"Line 3 has 4 cells.*skip_rows=\[3\]", {"skip_rows": [3]}, [1]),
    ],
)
def test_a_doubt_is_named_with_the_argument_that_settles_it(
    read, content, message, options, values
):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert read(content, **options).X["a"].tolist() == pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (",,\n,,\n", "is empty"),
        ("a,outcome\n", "no rows under the header"),
        (EUROPEAN.replace("outcome", "outcomes"), "Did you mean 'outcomes'"),
        ("a:outcome\n1:y\n", "single column"),
        ("a,a,outcome\n1,2,y\n", "Duplicate column name 'a'"),
        ("a,,outcome\n1,2,y\n", "has no name"),
        ('a,b,outcome\n1,"2,y\n3,4,n\n', "quote opens on line 2"),
        ('outcome,note\ny,ok\nn,"big\ny,ok\n', "quote opens on line 3"),
        ("a,outcome\n1,0\n2,1\n3,tbd\n", r"unlabelled=\['tbd'\]"),
        ("a,outcome\n" + "".join(f"1,{i / 8}\n" for i in range(40)), "measurement.*categorical="),
    ],
)
def test_bad_files_are_explained(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize("gap", ["9,9", "9.9", 9.9, "9,90"])
def test_a_missing_number_may_be_spelt_in_any_way(read, gap):
    assert read(column("9,9", "2,5"), missing=gap).X["a"].isna().tolist() == [True, False]


def test_a_late_word_in_one_column_hides_no_gap_in_another(read):
    text = "a,b,outcome\n" + "1.5,1,y\n" * 800 + '-1.00,2,y\n2.5,"1,000",n\n'
    assert read(text, missing=-1, decimal=".").X["a"].isna().sum() == 1


def test_rarer_layouts(read):
    assert read('a,outcome\n"r1",5,y\n"r2",6,n\n').objects.tolist() == ["r1", "r2"]  # from R
    assert read("a,outcome\nŁódź,y\n".encode("cp1250"), encoding="cp1250").X["a"][0] == "Łódź"
    assert len(read("a,b,outcome\n1,good,y\n2,poor,n\n3,good,y\n4,poor,n\n10,average,n\n")) == 5
    header = "@relation r\n@attribute n integer\n@attribute at {NA,EU}\n@attribute day date\n"
    arff = header + "@attribute outcome {y}\n@data\n% note\n1.7,NA,today,y\nbad\n"
    assert read(arff, "t.arff", skip_rows=[9]).X.loc[0].tolist() == [1.7, "NA", "today"]


def test_a_file_that_unzips_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="past the limit"):
        read(gzip.compress(CLEAN.encode() * 100), "t.csv.gz")


def test_row_labels_and_unlabelled_rows(read):
    def table(name, firsts, **options):
        rows = zip(firsts, ["0", "-1", "1", "-1.00", "0"], strict=True)
        return read(f"{name},a,outcome\n" + "".join(f"{x},-1,{y}\n" for x, y in rows), **options)

    assert table("", range(5), unlabelled=-1).unlabelled.tolist() == [1, 3]
    assert table("PatientID", [9, 4, 7, 1, 3]).attributes == ["a"]
    assert table("age", [9, 4, 7, 1, 3]).attributes == ["age", "a"]
    assert table("case", "vwxyz").attributes == ["a"]
    assert table("case", "vwxyz", index=False, drop="a").attributes == ["case"]


@pytest.mark.parametrize("seed", range(20))
def test_columns_parsed_at_once_equal_those_read_cell_by_cell(read, monkeypatch, seed):
    rng = np.random.default_rng(seed)
    kinds = [
        ["1", "-20", " 3 ", "?", ""],
        ["1.5", "-.25", "1e3", "2.0", "NA"],
        ["1.250", "3"],
        ["7", "007", "12"],
        ["True", "False", ""],
        ["2024-01-02", "x y"],
        ["1.0", "2.0"],
    ]
    columns = [rng.choice(kinds[k], 30) for k in rng.integers(len(kinds), size=6)]
    rows = [";".join([*cells, "y"]) for cells in zip(*columns, strict=True)]
    text = "\n".join(["a;b;c;d;e;f;outcome", *rows]).replace(".", ".,"[seed % 2])
    text = text.replace(";", "\t") if seed % 3 else text

    def outcome():
        try:
            return read(text).frame.to_csv()
        except ValueError as error:
            return str(error)

    at_once, numbers = outcome(), Grid.numbers
    monkeypatch.setattr(Grid, "numbers", lambda self, asked, *rest: numbers(self, [], *rest))
    assert outcome() == at_once
