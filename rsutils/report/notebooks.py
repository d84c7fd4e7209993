"""Executing a notebook without a browser, and putting its results in place only if it succeeds."""

import hashlib
import json
import os
import platform
import shutil
import subprocess
import warnings
from base64 import b64decode, b64encode
from importlib.metadata import distributions, version
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from PIL import Image
from tqdm import tqdm

from rsutils._paths import PACKAGE, ROOT
from rsutils._progress import ticking
from rsutils.report import folders

# What the command alone decides: a value left in the reader's shell must not reach the kernel.
_SETTINGS = ["RSUTILS_PROTOCOL", "RSUTILS_SEED", "RSUTILS_CHECKPOINTS"]
_LIBRARIES = "matplotlib networkx numpy pandas scikit-learn scikit-posthocs scipy skrebate"


def reproduce(path: Path, figures: Path, protocol: str = "quick", seed: int | None = None) -> Path:
    """Execute a notebook, then refresh its outputs and its folder of exhibits.

    Nothing is written before the last cell has run, except the `paper` protocol's checkpoints.
    That protocol leaves the notebook alone: its exhibits and an executed copy go to ``paper/``.
    A run with a seed does the same in ``seed-N/`` or ``paper/seed-N/``.

    Parameters
    ----------
    path : Path
        The notebook.
    figures : Path
        The folder that holds a folder of exhibits for each notebook.
    protocol : {"quick", "paper"}
    seed : int, optional
        What `study.seed` returns in the notebook, in place of the notebook's own seed.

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
    folder /= "" if seed is None else f"seed-{seed}"
    in_place = folder == figures / path.stem
    folders.written(folder)  # a damaged record should stop the run before it has taken hours
    checkpoints = folder / ".checkpoints"
    with TemporaryDirectory() as scratch:
        settings = {"RSUTILS_FIGURES": scratch, "RSUTILS_PROTOCOL": protocol, "RSUTILS_QUIET": "1"}
        if seed is not None:
            settings["RSUTILS_SEED"] = str(seed)
        if data := os.environ.get("RSUTILS_DATA"):
            settings["RSUTILS_DATA"] = str(Path(data).resolve())  # the kernel starts elsewhere
        if protocol == "paper":
            current = checkpoints / _fingerprint(notebook, seed)
            current.mkdir(parents=True, exist_ok=True)
            settings["RSUTILS_CHECKPOINTS"] = str(current.resolve())
        if not in_place:
            origin = json.dumps(_provenance(path, protocol, seed), indent=1)
            _write(origin, Path(scratch, "provenance.json"))
        _execute(notebook, path, settings)
        if not in_place:
            _write(nbformat.writes(notebook), Path(scratch, path.name))
        elif path.read_text(encoding="utf-8") != original:
            raise RuntimeError(f"{path.name} was edited while it ran, so the run was discarded.")
        folders.refresh(folder, filter(Path.is_file, Path(scratch).rglob("*")))
    if in_place:
        _write(nbformat.writes(notebook), path)
    if protocol == "paper":
        shutil.rmtree(checkpoints, ignore_errors=True)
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

    inherited = {name: value for name, value in os.environ.items() if name not in _SETTINGS}
    kernel = client.setup_kernel(
        cwd=str(path.parent), env=inherited | settings, stderr=subprocess.DEVNULL
    )
    # On Windows pyzmq warns that it needs a thread of its own, and then starts one.
    warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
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


def _write(text: str, path: Path) -> None:
    """Write a file whole or not at all."""
    partial = path.with_name(f".{path.name}.part")
    partial.write_text(text + "\n", encoding="utf-8", newline="\n")
    partial.replace(path)


def _provenance(path: Path, protocol: str, seed: int | None) -> dict[str, object]:
    """Say what makes a run's exhibits, since no test regenerates those outside `quick`."""
    commit = _git("rev-parse", "HEAD")
    sources = ["rsutils", "data", "uv.lock", f"notebooks/{path.name}"]
    ours = ROOT / sources[-1]
    edited = not ours.exists() or ours.read_bytes() != path.read_bytes()
    return {
        "protocol": protocol,
        "seed": seed,
        "commit": commit,
        "uncommitted_changes": commit and (edited or bool(_git("status", "-s", "--", *sources))),
        "python": platform.python_version(),
        "libraries": {name: version(name) for name in ["rough-set-notebooks", *_LIBRARIES.split()]},
    }


def _git(*arguments: str) -> str | None:
    """Return what git says of the checkout, or None if there is no git or no checkout."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        return None
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    return done.stdout.strip() if done.returncode == 0 else None


def _fingerprint(notebook: nbformat.NotebookNode, seed: int | None) -> str:
    """Digest all that a result depends on: cells, seed, package, data and libraries."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    libraries = sorted(f"{library.name} {library.version}" for library in distributions())
    digest = hashlib.sha256(repr((code, seed, libraries)).encode())
    files = [*PACKAGE.rglob("*.py"), *(ROOT / "data").rglob("*.*")]
    if data := os.environ.get("RSUTILS_DATA"):
        files += Path(data).glob("*.csv*")
    for file in sorted(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
