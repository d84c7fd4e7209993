"""The public data sets and the papers' worked examples."""

import os
import tomllib
from functools import cache
from io import StringIO
from pathlib import Path
from typing import Any

import pandas as pd

from rsutils._checks import check_choice
from rsutils._paths import ROOT
from rsutils.tables.table import DecisionTable

DATA = ROOT / "data"


def list_datasets(bundled: bool = True) -> list[str]:
    """Return the names of the bundled data sets, or of those that are not bundled.

    Parameters
    ----------
    bundled : bool, default True
        False lists the sets that `load_dataset` has to download or be given.

    Returns
    -------
    list of str

    Examples
    --------
    >>> "wine" in list_datasets(), "eeg_eye_state" in list_datasets(bundled=False)
    (True, True)
    """
    return sorted(name for name, entry in _catalogue().items() if ("rows" in entry) != bundled)


def load_dataset(name: str) -> DecisionTable:
    """Load a public data set.

    A set that is not bundled is read from ``NAME.csv`` or ``NAME.csv.gz`` in the folder that
    the environment variable ``RSUTILS_DATA`` names, or else downloaded from OpenML.

    Parameters
    ----------
    name : str
        See `list_datasets`. ``data/README.md`` credits each set.

    Returns
    -------
    DecisionTable

    Raises
    ------
    FileNotFoundError
        If the set is neither in the folder nor reachable. The message says what to put where.

    Examples
    --------
    >>> load_dataset("hepatitis")
    DecisionTable(155 objects, 6 numeric and 13 categorical attributes, 2 classes of 'class',
                  167 missing values, 0 missing labels)
    """
    check_choice("data set", name, _catalogue())
    entry = _catalogue()[name]
    frame = _external(name, entry) if "rows" in entry else _read(dataset_path(name))
    coded = [frame.columns[number - 1] for number in entry.get("coded", [])]
    return DecisionTable(frame, frame.columns[-1], coded)


def dataset_path(name: str) -> Path:
    """Return the path of a bundled data set's file.

    Parameters
    ----------
    name : str
        See `list_datasets`.

    Returns
    -------
    Path

    Examples
    --------
    >>> dataset_path("wine").name
    'wine.csv'
    """
    check_choice("bundled data set", name, list_datasets())
    return next((DATA / "benchmarks").glob(f"{name}.csv*"))


def example_path(name: str) -> Path:
    """Return the path of a worked example's CSV file.

    Parameters
    ----------
    name : str
        One of the worked examples that ``data/README.md`` lists, such as "flu".

    Returns
    -------
    Path

    Examples
    --------
    >>> example_path("semi_supervised_table2").name
    'semi_supervised_table2.csv'
    """
    paths = {path.stem: path for path in sorted((DATA / "examples").glob("*.csv"))}
    check_choice("example", name, paths)
    return paths[name]


def load_example(name: str) -> DecisionTable:
    """Load the table of a worked example; ``data/README.md`` says which cells are the paper's.

    Parameters
    ----------
    name : str
        One of the worked examples that ``data/README.md`` lists, such as "flu".

    Returns
    -------
    DecisionTable

    Examples
    --------
    >>> load_example("semi_supervised_table2").unlabelled.tolist()
    ['u3', 'u9']
    """
    frame = _read(example_path(name), index_col=0)
    return DecisionTable(frame, frame.columns[-1])


@cache
def _catalogue() -> dict[str, dict[str, Any]]:
    """Return what the catalogue says of each data set."""
    return tomllib.loads((DATA / "catalogue.toml").read_text(encoding="utf-8"))


def _read(path: Path | StringIO, index_col: int | None = None) -> pd.DataFrame:
    """Read one of our own files, in which only an empty cell and "?" are gaps."""
    return pd.read_csv(
        path, index_col=index_col, keep_default_na=False, na_values=["", "?"], encoding="utf-8"
    )


def _external(name: str, entry: dict[str, Any]) -> pd.DataFrame:
    """Return a data set that is not bundled, from the user's folder or from OpenML."""
    rows, attributes = entry["rows"], entry["attributes"]
    folder = os.environ.get("RSUTILS_DATA")
    files = [Path(folder, name + ending) for ending in (".csv", ".csv.gz")] if folder else []
    layout = f"a header, {rows:,} rows, commas, {attributes} attributes and the decision last"
    place = (
        f"{folder}" if folder else "a folder, and set the environment variable RSUTILS_DATA to it"
    )
    way_out = f"Put {name}.csv ({layout}) in {place}."
    if path := next(filter(Path.is_file, files), None):
        frame, source = _read(path), str(path)
    elif "openml" in entry:
        frame, source = _download(entry, way_out), f"OpenML data set {entry['openml']}"
    else:
        raise FileNotFoundError(f"This data set is not bundled. {way_out}")
    if len(frame) != rows or not 0 < frame.shape[1] - attributes <= 1 + entry.get("identifiers", 0):
        raise ValueError(
            f"{source} has {len(frame):,} rows and {frame.shape[1]} columns. {way_out}"
        )
    return frame.iloc[:, -attributes - 1 :]


def _download(entry: dict[str, Any], way_out: str) -> pd.DataFrame:
    """Fetch a data set from OpenML."""
    from sklearn.datasets import fetch_openml

    try:
        # The default parser fails on classes that are numbers (scikit-learn#34892).
        found = fetch_openml(
            data_id=entry["openml"], as_frame=True, parser="liac-arff", n_retries=1
        )
    except OSError as error:
        raise FileNotFoundError(
            f"This data set is not bundled, and OpenML could not be reached ({error}). {way_out}"
        ) from error
    if found.details["name"] != entry["openml_name"]:
        raise ValueError(
            f"OpenML data set {entry['openml']} is {found.details['name']!r}, "
            f"not {entry['openml_name']!r}. {way_out}"
        )
    # OpenML declares some measurements as categories. Read as a file is, they are numbers again.
    frame = pd.concat([found.data, found.target], axis=1)
    return _read(StringIO(frame.to_csv(index=False, float_format="%.15g")))
