"""The formats that declare their own columns: ARFF, KEEL, Orange and MATLAB."""

import re
from io import BytesIO

import numpy as np

from rsutils._checks import listing
from rsutils.tables.reading.sheet import BAR, MAX_CELLS, Sheet, tidy

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
WORD = re.compile(rf"{QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
CELL = re.compile(rf"{QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+(?: +[^\s,{{}}%'\"]+)*")  # may hold spaces


def _words(line: str, pattern: re.Pattern[str]) -> list[str]:
    """Split a line of ARFF, without its comment, quotes and backslashes."""
    words = [word for word in pattern.findall(line) if word[0] != "%"]
    return [re.sub(r"\\(.)", r"\1", word[1:-1]) if word[0] in "'\"" else word for word in words]


def read_arff(lines: list[str]) -> Sheet:
    """Read Weka's format, or KEEL's, which adds ranges and the lines @inputs and @outputs."""
    sheet, numbered, zeros, roles = Sheet({}), enumerate(lines, 1), [], {}
    for _, line in numbered:
        keyword, *words = map(tidy, _words(line, WORD) or [""])
        if (keyword := keyword.lower().removesuffix("s")) == "@data":
            break
        roles[keyword] = words
        if keyword == "@attribute" and len(words) > 1:
            sheet.names.append(words[0])
            listed = _words(line[line.index("{") :], CELL)[1:-1] if words[1] == "{" else []
            zeros.append(listed[0] if listed else "0")
            if not re.match("numeric|real|integer", words[1], re.I):
                sheet.nominal[words[0]] = set(map(tidy, listed))
    if not sheet.names:
        raise ValueError("The ARFF file cannot be read: it has no @attribute line.")
    sheet.decision = (roles.get("@output") or sheet.names)[-1]
    used = {*roles.get("@input", sheet.names), sheet.decision}
    sheet.unused = [name for name in sheet.names if name not in used]
    for number, line in numbered:
        if line.lstrip().startswith("{"):  # a sparse row: places and values, the rest being zero
            given = dict(zip(*[iter(_words(line, WORD)[1:-1])] * 2, strict=False))
            cells = [given.pop(str(i), zero) for i, zero in enumerate(zeros)] + list(given)
        elif len(cells := _words(line, WORD)) > len(zeros):
            cells = _words(line, CELL)
        if cells:
            sheet.rows[number] = BAR.join(cells).replace("<null>", "?")
    return sheet


def read_orange(sheet: Sheet) -> Sheet:
    """Take in Orange's three header rows (names, types and roles), if the sheet has them."""
    rows = [[tidy(cell) for cell in sheet.rows.get(line, "").split(BAR)] for line in (1, 2, 3)]
    kinds = r"|[cdst]|continuous|discrete|string|time|numeric|text|\S+( \S+)+"
    roles = r"((class|meta|ignore|weight|[cmiw]|\S+=\S*) ?)*"
    if (
        2 in sheet.rows
        and all(re.fullmatch(kinds, kind) for kind in rows[1])
        and all(re.fullmatch(roles, role) for role in rows[2])
    ):
        sheet.names, blank = rows[0], [""] * len(rows[0])
        for name, kind, role in zip(rows[0], rows[1] + blank, rows[2] + blank, strict=False):
            if kind not in ("", "c", "continuous", "numeric"):
                sheet.nominal[name] = set()
            if {"class", "c"} & set(role.split()):
                sheet.decision = name
            elif kind in ("s", "string", "text") or re.search(r"(^| )[^= ]+( |$)", role):
                sheet.unused.append(name)
        sheet.rows = {line: row for line, row in sheet.rows.items() if line > 3}
    return sheet


def read_matlab(data: bytes) -> Sheet:
    """Read a matrix with a row for each object, and the vector of labels if there is one."""
    from scipy import io, sparse

    try:
        found = {k: v for k, v in io.loadmat(BytesIO(data), squeeze_me=True).items() if k[0] != "_"}
    except Exception as error:  # SciPy raises many kinds
        raise ValueError(f"The MATLAB file cannot be read ({error}). Save it with -v7.") from error
    matrices = [v for v in found.values() if np.ndim(v) == 2 and v.dtype.kind in "biuf"]
    vectors = [v for v in found.values() if np.ndim(v) == 1]
    if len(matrices) != 1 or [len(v) for v in vectors] not in ([], [matrices[0].shape[0]]):
        raise ValueError(
            "Expected one matrix, and at most one vector with a label for each of its rows, but "
            f"found {listing(f'{name} {np.shape(value)}' for name, value in found.items())}."
        )
    if np.prod(matrices[0].shape, dtype=float) > MAX_CELLS:
        raise ValueError(f"The matrix is past the limit of {MAX_CELLS:,} cells.")
    matrix = matrices[0].toarray() if sparse.issparse(matrices[0]) else matrices[0]
    sheet = Sheet({}, headless=True, decision=-1 if vectors else None)
    for i, row in enumerate(matrix):
        cells = [*map(repr, row.astype(float).tolist()), *(tidy(str(v[i])) for v in vectors), ""]
        sheet.rows[i + 1] = BAR.join(cells).replace(f".0{BAR}", BAR)[:-1]
    return sheet
