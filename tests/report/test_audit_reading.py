"""Every form of a table gives the same audit, and what cannot be read is an error."""

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

import rsutils as rs
from rsutils.cli import main
from rsutils.report.audits import pasted_results, pasted_table

METHODS = ["Ours", "Naive Bayes", "C4.5"]
ROWS = [
    ["Monk 1", "85.3 ± 2.1", "80.1 ± 1.0", "79.0 ± 0.3"],
    ["breast cancer", "70.2 ± 1.1", "72.4 ± 0.9", "69.9 ± 1.2"],
    ["Led7", "60.0 ± 0.5", "58.7 ± 2.2", "-"],
    ["Average", "71.8", "75.4", "74.5"],
]
GRID = [["Data set", *METHODS], *ROWS]
SCORES = pd.DataFrame(
    [[85.3, 80.1, 79.0], [70.2, 72.4, 69.9], [60.0, 58.7, np.nan]],
    [row[0] for row in ROWS[:3]],
    METHODS,
)


def lines(separator, grid=GRID, before="", after=""):
    return "\n".join(before + separator.join(row) + after for row in grid)


FORMS = {
    "pdf": "Table 3: Accuracy on 3 data sets\n" + lines(" "),
    "tabs": lines("\t"),
    "csv": lines(", "),
    "semicolons": lines(";", [GRID[0], *([c.replace(".", ",") for c in r] for r in ROWS)]),
    "decimal commas": lines(" ", [GRID[0], *([c.replace(".", ",") for c in r] for r in ROWS)]),
    "markdown": lines(" | ", [GRID[0], ["---"] * 4, *ROWS], "| ", " |"),
    "html": f"<table>{lines('</td><td>', GRID, '<tr><td>', '</td></tr>')}</table>",
    "latex": "\\begin{tabular}{l|ccc}\\toprule\n"
    + lines(" & ", after=r" \\ \cmidrule(lr){2-3}").replace("±", r"$\pm$")
    + "\n\\end{tabular}",
    "latex rows": lines(" & ", after=r" \\").replace("±", r"$\pm$"),
    "methods in rows": lines("\t", list(zip(*GRID, strict=True))),
    "percent": lines("\t").replace(" ±", "% ±"),
    "marks": lines(" ").replace("2.1", "2.1 •").replace("0.9", "0.9†"),
    "deviations beside": lines(",", [["Data set", *np.repeat(METHODS, 2)], *ROWS[:3]]).replace(
        "±", ","
    )
    + "\nAverage,71.8,,75.4,,74.5,",
    "deviations below": lines("\t").replace(
        "85.3 ± 2.1\t80.1 ± 1.0\t79.0 ± 0.3", "85.3\t80.1\t79.0\n\t(2.1)\t(1.0)\t(0.3)"
    ),
    "frame": pd.DataFrame(ROWS, columns=GRID[0]),
    "indexed frame": pd.DataFrame(ROWS, columns=GRID[0]).set_index("Data set"),
}


def verdicts(result):
    return dict(zip(result.findings["claim"], result.findings["verdict"], strict=True))


def assert_is_the_table(result):
    pd.testing.assert_frame_equal(result.scores, SCORES)
    assert list(verdicts(result).values()) == ["reproduced", "differs", "reproduced"]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_audit(form):
    assert_is_the_table(rs.audit(FORMS[form]))


@pytest.mark.parametrize(
    ("name", "form", "encoding"),
    [
        ("t.csv", "csv", "utf-8-sig"),
        ("t.txt", "pdf", "utf-16"),
        ("t.txt", "pdf", "cp1252"),
        ("t.tex", "latex", "utf-8"),
    ],
)
def test_files_and_the_command(tmp_path, capsys, name, form, encoding):
    (path := tmp_path / name).write_text(FORMS[form], encoding=encoding)
    assert_is_the_table(rs.audit(str(path)))
    assert main(["audit", str(path)]) == 1
    assert "Average: Naive Bayes" in capsys.readouterr().out
    assert main(["audit", str(path), "--ignore", "Naive Bayes"]) == 0
    assert main(["audit", str(tmp_path / "absent.txt")]) == 2


def test_a_workbook_is_read_as_it_is_displayed(tmp_path):
    sheet = (book := Workbook()).active
    for row in [[], ["data", "a", "b"], ["x", 0.9, 0.8], ["y", 0.7, 0.8], ["Mean", 0.83, 0.8]]:
        sheet.append([None, *row])
    for row in sheet["C3:D5"]:
        row[0].font = Font(bold=True)
        row[0].number_format = row[1].number_format = "0.0%"
    book.save(tmp_path / "t.xlsx")
    result = rs.audit(tmp_path / "t.xlsx")
    assert result.scores["a"].tolist() == [90, 70]
    assert [c.claim for c in result.claims if c.verdict == "differs"] == ["Mean: a", "bold: y"]


def test_a_workbook(tmp_path):
    FORMS["frame"].to_excel(tmp_path / "t.xlsx", index=False)
    assert_is_the_table(rs.audit(tmp_path / "t.xlsx"))


@pytest.mark.parametrize(
    "text",
    [
        "|data|a|b|\n|-|-|-|\n|x|**0.9**|0.8|\n|y|**0.6**|0.7|",
        r"\begin{tabular}{lll}data&a&b\\x&\textbf{0.9}&0.8\\y&{\bf 0.6}&0.7\end{tabular}",
        "<tr><td>data<td>a<td>b<tr><td>x<td><b>0.9</b><td>0.8<tr><td>y<td><b>0.6</b><td>0.7",
    ],
)
def test_bold_is_read(text):
    assert verdicts(rs.audit(text)) == {"bold: x": "reproduced", "bold: y": "differs"}


TWO_MEASURES = """Dataset\tOur algorithm (BiR)\t\tBayes net\t\tDecision tree
\tAuc\tAccuracy(%)\tAuc\tAccuracy(%)\tAuc\tAccuracy(%)
Heart disease\t0.88\t84.59\t0.88\t82.89\t0.81\t78.95
Lymphography\t1\t100\t0\t100\t0.99\t97.30"""


@pytest.mark.parametrize("gap", ["\t", " "])
def test_two_measures_under_each_method(gap):
    text = TWO_MEASURES.replace("\t\t", gap * (1 + (gap == "\t"))).replace("\t", gap)
    leads = {("BiR", "tree"): "4.17", ("BiR", "Bayes net"): "0.79"}
    result = rs.audit(text, measure="accuracy", means={"bir": "92.30"}, leads=leads)
    assert result.scores["Decision tree"].tolist() == [78.95, 97.3]
    assert [claim for claim, verdict in verdicts(result).items() if verdict == "differs"] == [
        "lead: Our algorithm (BiR) over Bayes net",
        "AUC at full accuracy: Lymphography, Bayes net",
    ]
    with pytest.raises(ValueError, match="measure="):
        rs.audit(text, friedman="1.0")


def test_facts_about_the_data_are_not_ranked():
    result = rs.audit("No.,Data,Instances,a,b\n1,x,150,0.9,0.8\n2,y,178,0.7,0.6")
    assert result.scores.to_dict("index") == {"x": {"a": 0.9, "b": 0.8}, "y": {"a": 0.7, "b": 0.6}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("data,a,b\nx,0.9,0.8\ny,0.7,O.6\nz,0.5,0.4", "'O.6', in row 'y' and column 'b'"),
        ("data a b c\nx 0.9 0.8 0.7\ny 0.7 0.6\nz 0.5 0.4 0.3", "'y 0.7 0.6' does not end in 3"),
        ("data a b c\nx 90.1 80.2 70.3\nMonk 1 70.4 60.5\nz 50.6 40.7 30.8", "'Monk 1 70.4 60.5'"),
        ("Data Fast Slow Ours Two\nx 0.9 0.8\ny 0.7 0.6", "names="),
        ("x,0.9,0.8\ny,0.7,0.6", "names="),
        ("Some words,\nand some more.", "No table"),
        ("", "No table"),
        ("data & a & b\nx & \textbf{0.9} & 0.8\ny & 0.7 & 0.6", "Backslashes"),
        (FORMS["html"] * 2, "2 whole tables"),
        ("data,a,b\n" + "x,1,2\n" * 2000, "past the limit"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_an_error(text, message):
    with pytest.raises(ValueError, match=message):
        rs.audit(text)


def test_names_settle_a_header():
    result = rs.audit("Data Fast Slow Ours Two\nx 0.9 0.8\ny 0.7 0.6", names=["Fast Slow", "Ours"])
    assert result.scores.columns.tolist() == ["Fast Slow", "Ours"]


def test_it_asks_when_nothing_says_where_the_methods_are():
    assert 'methods="rows"' in repr(rs.audit(",p,q\nx,1.5,2.5\ny,3.5,4.5"))
    assert rs.audit(",p,q\nx,1.5,2.5\ny,3.5,4.5", methods="rows").scores.columns[0] == "x"


def test_names_stay_text_in_a_notebook():
    assert "<script>" not in rs.audit("data,<script>,b\nx,0.9,0.8\ny,0.7,0.6")._repr_html_()


def test_an_empty_paste_says_one_line(capsys):
    assert pasted_results("Table 8", "\n  ") is None
    assert pasted_table("Table 2", "") is None
    assert len(capsys.readouterr().out.splitlines()) == 2


def test_pasted_results_stand_beside_ours(capsys):
    ours = pd.DataFrame(0.5, ["breast_cancer", "monk1", "zoo"], ["naive-bayes", "mine"])
    theirs = pasted_results("Table 8", FORMS["pdf"], ours, aliases={"ours": "mine"})
    shown = capsys.readouterr().out
    assert "nothing named 'Led7'" in shown and "nothing named 'C4.5'" in shown and "50.0" in shown
    assert theirs.named_like(ours).to_dict() == {
        "naive-bayes": {"breast_cancer": 72.4, "monk1": 80.1}
    }


@pytest.mark.parametrize("separator", [", ", " ", "\t", " & "])
def test_a_pasted_decision_table(separator):
    grid = [["U", "a", "b", "d"], ["x1", "1", "*", "yes"], ["x2", "2", "low", "no"]]
    grid += [["x3", "1", "low", "no"]]
    table = pasted_table("Table 2", "\n" + lines(separator, grid) + "\n")
    assert table.frame.index.tolist() == ["x1", "x2", "x3"]
    assert table.frame.isna().sum().to_dict() == {"a": 0, "b": 1, "d": 0}


def test_a_latex_table_as_papers_write_them():
    result = rs.audit(r"""\begin{table*}\caption{Test error (\%).}\resizebox{\textwidth}{!}{
\begin{tabular}{@{}l|cc|cc@{}} \toprule
\multirow{2}{*}{Data set} & \multicolumn{2}{c|}{$k$-NN} & \multicolumn{2}{c}{SVM} \\
\cmidrule(lr){2-3} & FRS~\cite{frs} & \makecell{Our\\method} & FRS~\cite{frs} & \makecell{Our\\method} \\
\midrule % the results
a\_1 & $12.1_{\pm 0.3}$ & $\mathbf{10.3}_{\pm 0.2}^{\dagger}$ & \ms{9.5}{2} & \bf 9.1 \\[2pt]
\rowcolor{gray!20} b & \textcolor{red}{\textbf{8.1}} & \underline{8.5}$^*$ & 7.5 & \textbf{7.3} \\ \hline
Avg. & 10.1 & \textbf{9.4} & 8.5 & \textbf{8.2} \\ \bottomrule
\end{tabular}}\end{table*}""")  # noqa: E501
    assert result.tables["k-NN"].to_dict("list") == {"FRS": [12.1, 8.1], "Our method": [10.3, 8.5]}
    assert result.tables["SVM"].at["a_1", "FRS"] == 9.5
    assert result.findings["verdict"].tolist() == ["reproduced"] * 10


def test_a_coloured_table_with_remarks_below_its_headings():
    result = rs.audit(r"""\textcolor{blue}{\begin{tabular}{lllll}
Data & \multicolumn{2}{c}{Accuracy} & \multicolumn{2}{c}{Error} \\
& a & b & a & b \\ & (ours) & (2020) & (ours) & (2020) \\
x & \bf 9.1 & 8.1 & \bf 0.9 & 1.9 \\ y & 7.1 & \bf 7.5 & 2.9 & \bf 2.5 \end{tabular}}""")
    assert result.tables["Error"].columns.tolist() == ["a (ours)", "b (2020)"]
    assert result.findings["verdict"].tolist() == ["reproduced"] * 4


def test_a_setting_that_repeats_under_each_name_is_no_score():
    result = rs.audit("Data,noise,a,b\nx,0.1,9.1,8.1\n,0.2,8.2,7.2\ny,0.1,6.3,5.3\n,0.2,5.4,4.4")
    assert result.tables["y"].to_dict("list") == {"a": [6.3, 5.4], "b": [5.3, 4.4]}


@pytest.mark.parametrize("label", ["Max", "Worst", "Macro avg", "Avg. gain", "Avg. # features"])
def test_no_summary_is_ranked_as_data(label):
    assert len(rs.audit(f"data,a,b\nx,9.1,8.1\ny,7.1,6.1\n{label},8.1,7.1").scores) == 2


@pytest.mark.parametrize("row", ["+/=/-,,2/0/0", "+/−/≈,,2/0/0", "Mean ± SD,8.1 ± 1.0,7.1 ± 1.0"])
def test_summaries_written_with_signs_are_checked(row):
    assert set(verdicts(rs.audit(f"data,a,b\nx,9.1,8.1\ny,7.1,6.1\n{row}")).values()) == {
        "reproduced"
    }


def test_a_row_that_starts_like_a_caption_is_kept():
    text = "Table 2: AUC, at 0.05\nData a b\nThe Monks 9.1 8.1\nTable 1 set 7.1 6.1\nNote: all runs"
    assert len(rs.audit(text).scores) == 2


def test_a_row_named_like_a_measure_is_still_a_data_set():
    text = "function,a,b\nF1,**1.8e+00**,4.7e+03\nF2,**1.1e-01**,3.4e+01\nF3,2.0e+03,**1.3e+03**"
    assert set(verdicts(rs.audit(text)).values()) == {"reproduced"}


def test_two_scores_in_a_cell():
    one = rs.audit("Model A B Average\n9k 8k -\nx 80.0/82.0 60.0 74.0\ny 70.0/72.0 50.0 64.0")
    assert one.scores["x"].tolist() == [80, 82, 60]
    assert set(verdicts(one).values()) == {"reproduced"}
    both = rs.audit("data,a,b\nx,0.9/5.1,0.8/6.1\ny,0.7/7.1,0.6/8.1", measure="second")
    assert both.scores["b"].tolist() == [6.1, 8.1]


@pytest.mark.parametrize(
    "text", ["data,a,b\nx,1.5,87.1 94.6\ny,2.5,74.0 86.4", "data a b\nx 1.5 2.5 y 3.5 4.5"]
)
def test_cells_or_rows_that_ran_together_are_an_error(text):
    with pytest.raises(ValueError, match="Cannot read|does not end"):
        rs.audit(text)


@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize("separator", [" ", ","])
def test_a_broken_row_is_never_passed_over(row, separator):
    grid = [["x", "90.1", "80.1"], ["y", "70.1", "60.1"], ["Average", "80.1", "70.1"]]
    grid[row][2] = "8O.1"
    with pytest.raises(ValueError, match="8O.1"):
        rs.audit(lines(separator, [["Dataset", "a", "b"], *grid]))


def test_blanks_and_serial_numbers_in_text_from_a_pdf():
    result = rs.audit(
        "Dataset Instances Rival Ours\nSet 1 150 85.3 86.1\nSet 2 178 84.3 85.1\n"
        "Set 3 270 83.3 82.1\nAverage 84.3 84.4\nW/T/L 2/0/1"
    )
    assert result.scores.index.tolist() == ["Set 1", "Set 2", "Set 3"]
    assert list(verdicts(result).values()) == ["reproduced"] * 3


def test_a_frame_of_whole_numbers_keeps_its_first_column():
    assert rs.audit(pd.DataFrame({"a": [9, 8], "b": [8, 7]})).scores.columns.tolist() == ["a", "b"]
