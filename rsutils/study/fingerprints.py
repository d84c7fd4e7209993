"""A digest of a job that changes whenever its result could, to name checkpoints by."""

import dis
import hashlib
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from importlib import import_module
from importlib.metadata import distributions
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from rsutils.tables import DecisionTable


def fingerprint(thing: Any) -> str:
    """Digest an object, the user's code that it can reach, and the versions of all libraries."""
    digest = hashlib.sha256(_environment())
    _Describer(SimpleNamespace(write=digest.update)).dump(thing)
    return digest.hexdigest()


class _Describer(pickle.Pickler):
    """Pickles the user's functions, classes and modules by their content, not by their names."""

    def __init__(self, file: Any) -> None:
        super().__init__(file, protocol=4)
        self.seen: dict[int, tuple[int, Any]] = {}

    def persistent_id(self, thing: Any) -> Any:
        if isinstance(thing, str):
            return thing.encode(errors="replace")  # or equal strings would differ by identity
        if isinstance(thing, set | frozenset):
            return sorted(thing, key=repr)
        if isinstance(thing, DecisionTable):  # without what it has cached
            return thing.frame, thing.categorical
        if isinstance(thing, CodeType):  # without its file name, which differs in every kernel
            return thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames
        if isinstance(thing, property | cached_property):
            return [thing.fget if isinstance(thing, property) else thing.func]
        if not isinstance(thing, FunctionType | ModuleType | type):
            return [thing.__wrapped__] if _wraps(thing) else None
        if id(thing) in self.seen:
            return self.seen[id(thing)][0]
        self.seen[id(thing)] = len(self.seen), thing
        return _content(thing)


def _wraps(thing: Any) -> bool:
    return isinstance(thing, staticmethod | classmethod) or hasattr(type(thing), "cache_info")


def _content(thing: Any) -> Any:
    """Describe a function, class or module: a library's by name, and the user's in full."""
    module = thing.__name__ if isinstance(thing, ModuleType) else thing.__module__
    name = module, getattr(thing, "__qualname__", "")
    if isinstance(thing, FunctionType):
        closure = [cell.cell_contents for cell in thing.__closure__ or ()]
        if _is_library(thing.__globals__.get("__name__", "")):
            return name, thing.__code__, closure if "<locals>" in name[1] else None
        used = list(_referred_to(thing.__code__, thing.__globals__))
        return thing.__code__, thing.__defaults__, thing.__kwdefaults__, closure, vars(thing), used
    if _is_library(module):
        return name
    members = {
        key: value
        for key, value in vars(thing).items()
        if isinstance(value, FunctionType) or not key.startswith(("__", "_abc_"))
    }
    return name, members, getattr(thing, "__bases__", ())


def _referred_to(code: CodeType, scope: dict[str, Any]) -> Iterator[Any]:
    """Yield the globals that some code reads, and the modules that it imports."""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in scope:
            yield scope[step.argval]
        elif step.opname == "IMPORT_NAME":
            for name in (step.argval, f".{step.argval}"):  # the import may be relative
                with suppress(ImportError):
                    yield import_module(resolve_name(name, scope.get("__package__")))
        elif isinstance(step.argval, CodeType):
            yield from _referred_to(step.argval, scope)


def _is_library(module: str) -> bool:
    package = (module or "").partition(".")[0]
    folders = Path(getattr(sys.modules.get(package), "__file__", None) or "").parts
    installed = not {"site-packages", "dist-packages"}.isdisjoint(folders)
    return installed or package == "rsutils" or package in sys.stdlib_module_names


@cache
def _environment() -> bytes:
    """Return the versions of Python and of every library, and this package's own source."""
    versions = sorted(f"{library.name} {library.version}" for library in distributions())
    sources = [path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))]
    return hashlib.sha256(repr((sys.version, versions, sources)).encode()).digest()
