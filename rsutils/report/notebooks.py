"""Executing a notebook without a browser, and putting its results in place only if it succeeds."""

import hashlib
import os
import re
import shutil
from base64 import b64decode, b64encode
from importlib.metadata import distributions
from io import BytesIO
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from PIL import Image
from tqdm import tqdm

from rsutils._paths import PACKAGE, ROOT
from rsutils._progress import ticking

EXHIBIT = re.compile(r"((fig|table)\d\d[a-z]?|ours_(fig|table)_\w+|claims)\.(svg|csv)")


def reproduce(path: Path, figures: Path, protocol: str = "quick") -> Path:
    """Execute a notebook, then refresh its outputs and its folder of exhibits.

    Nothing is written before the last cell has run, except the `paper` protocol's checkpoints.
    That protocol leaves the notebook alone: its exhibits and an executed copy go to ``paper/``.

    Parameters
    ----------
    path : Path
        The notebook.
    figures : Path
        The folder that holds a folder of exhibits for each notebook.
    protocol : {"quick", "paper"}

    Returns
    -------
    Path
        The folder of the exhibits.

    Examples
    --------
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "sum.ipynb")
    ...     cells = [nbformat.v4.new_code_cell("1 + 1")]
    ...     nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    ...     _ = reproduce(path, Path(folder, "figures"))
    ...     nbformat.read(path, 4).cells[0].outputs[0].data
    {'text/plain': '2'}
    """
    original = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(original, as_version=4)
    folder = figures / path.stem / ("paper" if protocol == "paper" else "")
    checkpoints = folder / ".checkpoints"
    with TemporaryDirectory() as scratch:
        settings = {"RSUTILS_FIGURES": scratch, "RSUTILS_PROTOCOL": protocol, "RSUTILS_QUIET": "1"}
        if data := os.environ.get("RSUTILS_DATA"):
            settings["RSUTILS_DATA"] = str(Path(data).resolve())  # the kernel starts elsewhere
        if protocol == "paper":
            current = checkpoints / _fingerprint(notebook)
            current.mkdir(parents=True, exist_ok=True)
            settings["RSUTILS_CHECKPOINTS"] = str(current.resolve())
        _execute(notebook, path, settings)
        if protocol != "paper" and path.read_text(encoding="utf-8") != original:
            raise RuntimeError(f"{path.name} was edited while it ran, so the run was discarded.")
        _replace_exhibits(list(Path(scratch).glob("*/*")), folder)
    if protocol == "paper":
        _write(notebook, folder / path.name)
        shutil.rmtree(checkpoints, ignore_errors=True)
    else:
        _write(notebook, path)
    return folder


def _execute(notebook: nbformat.NotebookNode, path: Path, settings: dict[str, str]) -> None:
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
    )
    # nbclient's imitation of an Output widget can deadlock it (jupyter/nbclient#312).
    client.widget_registry = {}
    bar = tqdm(
        notebook.cells,
        path.stem,
        bar_format="{desc} {bar} cell {n}/{total} [{elapsed}{postfix}]",
        mininterval=0,
        miniters=1,
    )

    def refresh() -> None:
        """Show that a long cell is alive, and how many cases an interruption would not lose."""
        if checkpoints := settings.get("RSUTILS_CHECKPOINTS"):
            bar.set_description_str(
                f"{path.stem}, {len([*Path(checkpoints).iterdir()])} cases kept"
            )
        bar.refresh()

    kernel = client.setup_kernel(cwd=str(path.parent), env=os.environ | settings, stderr=DEVNULL)
    # Cell by cell, because `client.execute` would swallow Ctrl-C.
    with kernel, ticking(refresh):
        for index, cell in enumerate(bar):
            if cell.cell_type == "markdown" and cell.source.startswith("#"):
                bar.set_postfix_str(cell.source.splitlines()[0].lstrip("# ")[:40])
            client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
    for cell in notebook.cells:
        if "widget" in cell.metadata.get("tags", []):
            # A widget dies with its kernel, and would reopen as an error message.
            hint = {"text/plain": "Run this cell to get the controls."}
            cell.outputs = [nbformat.v4.new_output("display_data", hint)]
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data["image/png"] = _with_palette(output.data["image/png"])


def _with_palette(png: str) -> str:
    """Store a picture in 256 colours: a plot looks the same, at a third of the size."""
    smaller = BytesIO()
    Image.open(BytesIO(b64decode(png))).convert("RGB").quantize(
        256, Image.Quantize.MAXCOVERAGE
    ).save(smaller, "png")
    return b64encode(smaller.getvalue()).decode()


def _replace_exhibits(fresh: list[Path], folder: Path) -> None:
    for old in folder.glob("*"):
        if EXHIBIT.fullmatch(old.name) and old.name not in {path.name for path in fresh}:
            old.unlink()
    for path in fresh:
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / path.name)


def _write(notebook: nbformat.NotebookNode, path: Path) -> None:
    partial = path.with_name(f".{path.name}.part")
    partial.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    partial.replace(path)


def _fingerprint(notebook: nbformat.NotebookNode) -> str:
    """Digest all that a result depends on: the cells, the package, the data and the libraries."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    libraries = sorted(f"{library.name} {library.version}" for library in distributions())
    digest = hashlib.sha256(repr((code, libraries)).encode())
    files = [*PACKAGE.rglob("*.py"), *(ROOT / "data").rglob("*.*")]
    if data := os.environ.get("RSUTILS_DATA"):
        files += Path(data).glob("*.csv*")
    for file in sorted(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
