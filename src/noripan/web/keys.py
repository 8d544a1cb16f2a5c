"""The secrets that say who is who: the host's key, table links and seat keys."""

import hashlib
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

_KEY = r"[\w-]{22,}"


class Visitor(Struct):
    is_host: bool
    seat_key: str | None
    """The digest of the key that they showed, if it is long enough to keep a seat safe."""


def new_key() -> str:
    return secrets.token_urlsafe(16)


def digest(key: str) -> str:
    """Keys are stored and compared as digests, so neither a file nor a timing gives one away."""
    return hashlib.sha256(key.encode()).hexdigest()


def identify(key: str, host_key: str) -> Visitor:
    seat_key = digest(key) if re.fullmatch(_KEY, key) else None
    return Visitor(digest(key) == digest(host_key), seat_key)


def load_host_key(folder: Path) -> str:
    """The same key at every start. Where it cannot be kept, one for this run."""
    path = folder / "host-key"
    with suppress(OSError):
        if re.fullmatch(_KEY.encode(), kept := path.read_bytes().strip()):
            return kept.decode()
    key = new_key()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(key)
    return key
