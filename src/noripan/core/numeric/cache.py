"""Keeping compiled kernels on disk, such that no state of the disk changes a result.

Numba's own files are trusted unchecked, and go stale only when the kernel's own module changes.
Here a file starts with a digest of its machine code and of all that went into it. A file whose
digest does not match, whether damaged or out of date, is compiled again and replaced.
"""

import hashlib
import pickle
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import EnumType
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, serialize
from numba.core.runtime import rtsys

_DIGEST_BYTES = hashlib.sha256().digest_size
_VERSIONS = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """Numba chooses the folder and serialises the code. Any failure only costs a compilation."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(Path(self.cache_path), function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):
            # Numba's own loads the whole compiler first. Machine code needs only the runtime.
            rtsys.initialize(context)
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


class _CheckedFiles:
    """One file for each of Numba's keys: the argument types, the CPU, and hashes of the code."""

    def __init__(self, folder: Path, function: Callable[..., Any]) -> None:
        self._folder, self._function = folder, function
        # Read now: by the first call, an update may have replaced the source that is running.
        shared = [str(Path(__file__).with_name(name)) for name in ("kernels.py", "vectors.py")]
        self._sources = [_source(path) for path in (*shared, function.__code__.co_filename)]

    def load(self, key: Any) -> Any:
        stored = self._path(key).read_bytes()
        digest, code = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
        return pickle.loads(code) if digest == self._digest(key, code) else None

    def save(self, key: Any, compiled: Any) -> None:
        code = serialize.dumps(compiled)
        draft = self._folder / f"{uuid.uuid4().hex}.tmp"
        try:
            draft.write_bytes(self._digest(key, code) + code)
            draft.replace(self._path(key))
        finally:
            draft.unlink(missing_ok=True)

    def _path(self, key: Any) -> Path:
        arguments, cpu, (_bytecode, closure) = key
        function = self._function
        variant = (function.__module__, function.__qualname__, arguments, cpu, closure)
        name = hashlib.sha256(repr(variant).encode()).hexdigest()[:16]
        return self._folder / f"{function.__code__.co_name}.{sys.implementation.cache_tag}.{name}"

    def _digest(self, key: Any, code: bytes) -> bytes:
        ingredients = [_VERSIONS, self._sources, *_Reader().read((key, self._function))]
        return hashlib.sha256(repr(ingredients).encode() + code).digest()


class _Reader:
    """Lists what Numba builds into a function: the code that it calls and the values that it names.

    Constants count by value, so an edit to their module that leaves them alone compiles nothing.
    """

    def __init__(self) -> None:
        self._seen: set[FunctionType] = set()

    def read(self, value: Any) -> Iterator[object]:
        match value:
            case numba.core.dispatcher.Dispatcher() | numba.extending._Intrinsic():
                yield from self.read(value.__wrapped__)
            case FunctionType():
                yield from self._read_function(value)
            case CodeType():
                yield value.co_code, value.co_names
                yield from self.read(value.co_consts)
            case np.ndarray():
                yield value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
            case tuple():
                yield len(value), getattr(value, "_fields", None)
                for item in value:
                    yield from self.read(item)
            case numba.types.BaseTuple():
                yield from self.read((getattr(value, "instance_class", None), *value.types))
            case numba.types.EnumMember():
                yield from self.read(value.instance_class)
            case EnumType():
                yield list(value.__members__.items())
            case type():
                yield value, getattr(value, "_fields", None)
            case ModuleType():
                yield value.__name__
            case _:
                yield repr(value)

    def _read_function(self, function: FunctionType) -> Iterator[object]:
        yield function.__module__, function.__qualname__
        if function in self._seen or _is_library(function.__module__):
            return
        self._seen.add(function)
        code, names = function.__code__, _names_in(function.__code__)
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        named = [*enclosed, *_look_up(names, function.__globals__)]
        modules = set()
        for value in named:  # grows, to follow `module.name`
            if isinstance(value, ModuleType) and not (
                value in modules or _is_library(value.__name__)
            ):
                modules.add(value)
                named += _look_up(names, vars(value))
        yield _source(code.co_filename)
        yield from self.read((code, function.__defaults__, *named))


def _is_library(module: str) -> bool:
    """Whether `_VERSIONS` speaks for it."""
    return module.partition(".")[0] in {"numba", "llvmlite", "numpy", *sys.stdlib_module_names}


def _names_in(code: CodeType) -> list[str]:
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]


def _look_up(names: list[str], namespace: dict[str, Any]) -> list[Any]:
    return [namespace[name] for name in names if name in namespace]


@cache
def _source(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()
