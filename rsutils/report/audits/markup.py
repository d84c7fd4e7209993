"""From a table as people have it to rows of plain cells. Libraries parse the markup."""

import csv
import re
from functools import cache
from io import StringIO
from typing import Any, NamedTuple

import pandas as pd

# Private-use characters, which no table holds. BOLD stands before text that was set in bold.
BOLD, _CELL, _ROW, _TABLE = "\ue000\ue001\ue002\ue003"
MAX_CHARACTERS = 1_000_000
MAX_SPAN = 200
_TABULARS = {"tabular": "[{", "tabular*": "{[{", "tabularx": "{[{", "longtable": "[{"}
_WRAPPERS = {  # commands that show only their last argument
    **{"multirow": "[{[{[{", "textcolor": "[{{", "colorbox": "[{{", "rotatebox": "[{{"},
    **{"resizebox": "*{{{", "scalebox": "{[{", "makecell": "[{", "shortstack": "[{"},
    **{"thead": "[{", "href": "{{", "caption": "*[{", "texttt": "{", "textsf": "{"},
}
_SILENT = {  # commands that show nothing
    **{"cline": "{", "cmidrule": "[{", "cellcolor": "[{", "rowcolor": "[{", "color": "[{"},
    **{"toprule": "[", "midrule": "[", "bottomrule": "[", "addlinespace": "[", "noalign": "{"},
    **{"specialrule": "{{{", "rule": "[{{", "phantom": "{", "hphantom": "{", "hhline": "{"},
    **{"cite": "*[[{", "citep": "*[[{", "label": "{", "tnote": "{", "Xhline": "{"},
}


class Grid(NamedTuple):
    """Rows of cells, and the words around them."""

    rows: list[list[str]]
    caption: str = ""


def split(text: str) -> Grid | None:
    """Split marked-up or delimited text into cells. None means that only spaces part them."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"The text is past the limit of {MAX_CHARACTERS:,} characters.")
    text = "\n".join(text.splitlines()).lstrip("\ufeff")
    if re.search(r"<t[dh][\s>]", text, re.IGNORECASE):
        return _html(text if "<table" in text.lower() else f"<table>{text}</table>")
    if re.search(r"(?m)^(?=.*\|)(?=.*-)[ |:-]+$", text):
        from markdown_it import MarkdownIt

        unindented = re.sub(r"(?m)^[ \t]+", "", text)
        if "<table>" in (page := MarkdownIt().enable("table").render(unindented)):
            return _html(page)
    if re.search(r"\\begin\{(tabular|longtable)", text) or text.count("&") > text.count("\n") > 1:
        return _latex(text)
    lines = [line for line in text.splitlines() if re.search(r"[^\s|+=:_─━┼-]", line)]
    for separator in "\t|;,":
        having = [line for line in lines if separator in line]
        decimal_commas = separator == "," and re.search(r"\d,\d+%? +[\d±(]", text)
        if len(having) > max(1, len(lines) / 2) and not decimal_commas:
            cells = csv.reader(
                StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True
            )
            try:
                return Grid([[plain(cell) for cell in row] for row in cells])
            except csv.Error as error:
                raise ValueError(f"The text cannot be split into cells: {error}.") from error
    return None


def frame_cells(frame: pd.DataFrame) -> Grid:
    """Write out a DataFrame, with its index as the first column unless it only counts rows."""
    counts = (
        isinstance(frame.index, pd.RangeIndex) and frame.iloc[:, :1].select_dtypes("number").empty
    )
    names = [] if counts else list(frame.index.names)
    header = [[*names, *frame.columns.get_level_values(i)] for i in range(frame.columns.nlevels)]
    labels = frame.index.to_frame().to_numpy()[:, : len(names)]
    body = [[*label, *row] for label, row in zip(labels, frame.itertuples(False), strict=True)]
    return Grid([[plain(cell) for cell in row] for row in header + body])


def plain(cell: Any) -> str:
    """Write a cell as text, without the markup that may be left in it."""
    if not isinstance(cell, str):
        if pd.api.types.is_float(cell) and pd.notna(cell):
            return f"{cell:.7g}" if abs(cell) < 1e7 else f"{cell:.0f}"  # all that a float32 holds
        return "" if pd.isna(cell) is True else str(cell)
    if re.search(r"\\[a-zA-Z]|\$.+\$", cell):
        cell = _latex_text(re.sub(r"(?<!\\)([%&])", r"\\\1", cell))
    return " ".join(re.sub(r"(?<![\w*])\*\*(\S.*?)\*\*", BOLD + r"\1", cell).split())


def _only(tables: list[Any]) -> Any:
    if len(tables) != 1:
        raise ValueError(f"The text holds {len(tables)} whole tables. Give one at a time.")
    return tables[0]


def _html(text: str) -> Grid:
    from lxml import html

    page = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8"))
    table = _only(page.xpath("//table[not(.//table)]"))
    for element in table.iterdescendants("*"):
        style = element.get("style", "") + element.get("class", "")
        if element.tag in ("b", "strong") or re.search(r"bold|weight: *[6-9]00", style):
            element.text = BOLD + (element.text or "")
        lead = {"sup": "^", "sub": "_", "br": " "}.get(element.tag, "")
        element.text = "" if element.tag == "annotation" else lead + (element.text or "")
    cells: dict[tuple[int, int], str] = {}
    for r, row in enumerate(rows := table.xpath(".//tr")):
        c = 0
        for cell in row.xpath("td|th"):
            while (r, c) in cells:
                c += 1
            down, across = (_span(cell.get(name, "")) for name in ("rowspan", "colspan"))
            content = plain(cell.text_content())
            cells |= {(r + i, c + j): content for i in range(down) for j in range(across)}
    width = max((c + 1 for _, c in cells), default=0)
    grid = [[cells.get((r, c), "") for c in range(width)] for r in range(len(rows))]
    return Grid(grid, " ".join(page.xpath("//text()[not(ancestor::tr)]")))


def _span(text: str) -> int:
    return min(max(int(text), 1), MAX_SPAN) if text.strip().isdecimal() else 1


def _latex(text: str) -> Grid:
    if re.search("\textbf|\toprule|\b(egin|f)", text):  # what Python makes of \t and \b
        raise ValueError('Backslashes were lost. In Python, paste LaTeX as r"""...""".')
    text = re.sub(r"\\cmidrule *(\[[^]]*\])?\([^)]*\)", r"\\cmidrule", text)
    if not re.search(r"\\begin\{(tabular|longtable)", text):
        # Python turns \\ into \ unless the string is raw, so there a line's end ends the row.
        text = text if "\\\\" in text else re.sub(r"(?m)\\? *$", r" \\\\", text)
        text = f"\\begin{{tabular}}{{l}}{text}\n\\end{{tabular}}"
    pieces = _latex_text(text).split(_TABLE)
    rows = [row.split(_CELL) for row in _only(pieces[1::2]).split(_ROW)]
    if len(rows) < 2:
        raise ValueError('The LaTeX table has one row. In Python, paste it as r"""...""".')
    return Grid([[" ".join(cell.split()) for cell in row] for row in rows], " ".join(pieces[::2]))


def _latex_text(text: str) -> str:
    writer, context = _latex_tools()
    return writer.latex_to_text(text, latex_context=context)


@cache
def _latex_tools() -> tuple[Any, Any]:
    """Teach pylatexenc the commands of tables."""
    from pylatexenc import latex2text, latexwalker, macrospec
    from pylatexenc.latex2text import EnvironmentTextSpec, MacroTextSpec, SpecialsTextSpec

    def argument(node: Any, l2tobj: Any, position: int = -1) -> str:
        given = node.nodeargd.argnlist if node.nodeargd else []
        return l2tobj.nodelist_to_text([given[position]]) if given else ""

    def one_line(text: str) -> str:
        return re.sub(f"[{_CELL}{_ROW}{_TABLE}]", " ", text)

    def wrapper(node: Any, l2tobj: Any) -> str:
        text = argument(node, l2tobj)
        return text if node.macroname.endswith(("box", "color")) else one_line(text)

    def bold(node: Any, l2tobj: Any) -> str:
        return BOLD + argument(node, l2tobj)

    def multicolumn(node: Any, l2tobj: Any) -> str:
        return _CELL.join([argument(node, l2tobj)] * _span(argument(node, l2tobj, 0)))

    def tabular(node: Any, l2tobj: Any) -> str:
        pieces = l2tobj.nodelist_to_text(node.nodelist).split(_TABLE)
        pieces[1::2] = map(one_line, pieces[1::2])  # a table inside a cell only breaks its lines
        return _TABLE + "".join(pieces) + _TABLE

    class Writer(latex2text.LatexNodes2Text):
        def group_node_to_text(self, node: Any) -> str:
            # An author's own \score{85}{2} must not run together as 852.
            text = super().group_node_to_text(node)
            return text + " " * text[-1:].isdigit()

    bolds = ["textbf", "mathbf", "bm", "boldsymbol", "pmb"]
    arguments = _WRAPPERS | _SILENT | dict.fromkeys(bolds, "{") | {"multicolumn": "{{{"}
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "tables",
        [macrospec.MacroSpec(name, spec) for name, spec in arguments.items()],
        [macrospec.EnvironmentSpec(name, spec) for name, spec in _TABULARS.items()],
        prepend=True,
    )
    shown: dict[str, Any] = {"\\": _ROW, "tabularnewline": _ROW, "multicolumn": multicolumn}
    shown |= {"textgreater": ">", "textless": "<", "textpm": "±"}
    shown |= dict.fromkeys(["bf", "bfseries", "boldmath"], BOLD) | dict.fromkeys(bolds, bold)
    shown |= dict.fromkeys(_WRAPPERS, wrapper) | dict.fromkeys(_SILENT, "")
    writing = latex2text.get_default_latex_context_db()
    writing.add_context_category(
        "tables",
        [MacroTextSpec(name, text) for name, text in shown.items()],
        [EnvironmentTextSpec(name, tabular) for name in _TABULARS],
        [SpecialsTextSpec("&", _CELL)],
        prepend=True,
    )
    writing.set_unknown_macro_spec(MacroTextSpec("", " "))
    return Writer(writing), context
