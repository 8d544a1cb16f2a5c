"""Reading and writing users' text files."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from noripan.core.errors import MalformedInput
from noripan.core.typed import printable
from noripan.locale import _

KIB = 1024
MIB = 1024 * KIB

# What Notepad, Excel and PowerShell write on Korean and English systems.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp949", "cp1252"]


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    from charset_normalizer import from_bytes  # a preset needs no file

    name = printable(os.fspath(path))
    try:
        with expanded(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise MalformedInput(
            _("Cannot read {file}: {cause}", file=name, cause=cause_of(error))
        ) from error
    if len(data) > limit:
        size = f"{limit // MIB} MiB" if limit >= MIB else f"{limit // KIB} KiB"
        raise MalformedInput(_("{file} is over the limit of {limit}.", file=name, limit=size))
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if text is None:
        raise MalformedInput(_("{file} is not a text file. Save it as UTF-8.", file=name))
    return str(text)


def write_whole(path: str, text: str) -> None:
    """Write all of it, or leave what was there."""
    target = Path(os.path.realpath(expanded(path)))  # a link goes on pointing at the file
    draft = target.with_name(f".noripan-{os.urandom(4).hex()}")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        # Opened for writing, so that a protected file is refused as it would be in place.
        with suppress(FileNotFoundError), target.open("r+b") as old:
            draft.chmod(stat.S_IMODE(os.fstat(old.fileno()).st_mode))
        draft.replace(target)
    except OSError as error:
        raise MalformedInput(
            _("Cannot write {file}: {cause}", file=printable(path), cause=cause_of(error))
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def expanded(path: str | os.PathLike[str]) -> Path:
    """With ~ as the home folder. `Path.expanduser` would raise on a name such as ~rules.toml."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def looks_like_a_path(text: str) -> bool:
    """Whether a word that is no known name was meant as a file, rather than misspelt."""
    return any(char in text for char in "./\\") or os.path.isfile(text)  # noqa: PTH113


def cause_of(error: OSError) -> str:
    match error:
        case FileNotFoundError() | NotADirectoryError():
            return _("there is no such file or folder.")
        case IsADirectoryError():
            return _("it is a folder.")
        case PermissionError():
            return _("permission is denied.")
    return f"{error.strerror or error}."
