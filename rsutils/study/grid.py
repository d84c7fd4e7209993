"""The two protocols, and running one job over many cases."""

import os
import pickle
import warnings
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any

import joblib
import pandas as pd

from rsutils._checks import check_choice
from rsutils._progress import progress
from rsutils.study.fingerprints import fingerprint

PROTOCOLS = ("quick", "paper")


def protocol(name: str = "quick") -> str:
    """Return the protocol to run: `name`, unless ``rsutils reproduce`` asks for another.

    Parameters
    ----------
    name : {"quick", "paper"}, default "quick"

    Returns
    -------
    str

    Examples
    --------
    >>> protocol("quick")
    'quick'
    """
    name = os.environ.get("RSUTILS_PROTOCOL", name)
    check_choice("protocol", name, PROTOCOLS)
    return name


def seed(default: int = 0) -> int:
    """Return the seed to run with: `default`, unless ``rsutils reproduce --seed`` gives another.

    Parameters
    ----------
    default : int, default 0
        The seed to use when the environment variable ``RSUTILS_SEED`` is not set.

    Returns
    -------
    int

    Examples
    --------
    >>> seed(7)
    7
    """
    text = os.environ.get("RSUTILS_SEED") or str(default)
    if not text.strip().isdecimal():
        raise ValueError(f"A seed (or RSUTILS_SEED) must be a whole number from 0, not {text!r}.")
    return int(text)


def run_grid(
    job: Callable[[Any], pd.DataFrame],
    cases: Mapping[Hashable, Any],
    name: str = "data",
    checkpoints: str | Path | None = None,
) -> pd.DataFrame:
    """Run a job on every case, on all cores, and stack the results in the order of the cases.

    The work goes through joblib, so ``joblib.parallel_config`` can send it elsewhere.

    Parameters
    ----------
    job : callable(case) -> DataFrame
    cases : dict
    name : str, default "data"
        The name of the first column, which holds the keys of `cases`.
    checkpoints : path, optional
        A folder in which each finished case is kept, so that a later run resumes. A case is run
        again if it, the job's code or anything that the code refers to has changed, or if its
        result has a column "error". ``rsutils reproduce --protocol paper`` supplies a folder.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> with joblib.parallel_config("sequential"):
    ...     run_grid(lambda n: pd.DataFrame({"square": [n * n]}), {"two": 2, "ten": 10})
      data  square
    0  two       4
    1  ten     100
    """
    paths = _paths(checkpoints or os.environ.get("RSUTILS_CHECKPOINTS"), job, cases)
    results = {key: pd.read_pickle(path) for key, path in paths.items() if path.exists()}
    tasks = [joblib.delayed(_keyed)(key, job, cases[key]) for key in cases if key not in results]
    workers = -1 if len(tasks) > 1 else 1  # starting a worker takes seconds
    with warnings.catch_warnings():
        # joblib replaces a worker whose memory has grown, and says so although nothing is lost.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
        finished = joblib.Parallel(workers, return_as="generator_unordered", batch_size=1)(tasks)
        for key, result in progress(finished, name.capitalize(), len(tasks)):
            results[key] = result
            if key in paths and "error" not in result:
                result.to_pickle(paths[key].with_suffix(".part"))
                paths[key].with_suffix(".part").replace(paths[key])
    stacked = pd.concat([results[key].assign(**{name: [key] * len(results[key])}) for key in cases])
    return stacked[[name, *stacked.columns.drop(name)]].reset_index(drop=True)


def _paths(folder: str | Path | None, job: Any, cases: Mapping) -> dict[Hashable, Path]:
    """Name each case's checkpoint after all that its result depends on."""
    if not folder:
        return {}
    Path(folder).mkdir(parents=True, exist_ok=True)
    try:
        code = fingerprint(job)
        return {key: Path(folder, fingerprint((code, key, case))) for key, case in cases.items()}
    except (pickle.PicklingError, TypeError, AttributeError, ValueError) as error:
        warnings.warn(
            f"No checkpoints: changes to this job cannot be seen ({error}).", stacklevel=3
        )
        return {}


def _keyed(key: Hashable, job: Callable[[Any], pd.DataFrame], case: Any) -> tuple[Hashable, Any]:
    return key, job(case)
