"""Refreshing a folder of exhibits that may also hold the reader's own files.

A name cannot tell whose a file is, so each folder keeps a record of what was written there.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Iterable
from itertools import count
from pathlib import Path

RECORD = ".written.json"


def written(folder: Path) -> dict[str, str]:
    """Return the name and the digest of each file that the last run put in a folder."""
    path = folder / RECORD
    try:
        return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    except ValueError as error:
        raise ValueError(f"{path} is damaged ({error}). Restore it or delete it.") from error


def refresh(folder: Path, fresh: Iterable[Path]) -> None:
    """Put fresh files in a folder, in place of those that are still as the last run wrote them."""
    sources = {path.name: path for path in fresh}
    old, new = written(folder), {name: _digest(sources[name]) for name in sorted(sources)}
    if not old and not new:
        return
    folder.mkdir(parents=True, exist_ok=True)
    for path in [path for path in folder.iterdir() if path.name in old | new]:
        if path.is_file() and _digest(path) in (old.get(path.name), new.get(path.name)):
            path.unlink()
    for name, source in sources.items():
        if (folder / name).exists():  # on Windows and macOS, in any letter case
            _set_aside(folder / name)
        shutil.copyfile(source, folder / name)
    (folder / RECORD).write_text(json.dumps(new, indent=1) + "\n", encoding="utf-8", newline="\n")


def _digest(path: Path) -> str:
    """Digest a file, whichever line endings git gave it."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def _set_aside(path: Path) -> None:
    """Give a reader's file that stands in the way a free name, and say so."""
    names = (path.with_stem(f"{path.stem}.yours-{number}") for number in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    print(f"{path} was not as a run had left it, so it is kept as {kept.name}.", file=sys.stderr)
