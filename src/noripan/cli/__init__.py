"""The `noripan` command."""

import io
import locale
import os
import re
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

import click

from noripan.cli.framework import explain, root
from noripan.core.errors import NoripanError
from noripan.locale import LANGUAGES, speaking

_BAD_INPUT, _INTERRUPTED = 2, 130


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        os._exit(status)  # nobody is reading, and a normal exit would try to flush again
    if threading.active_count() > 1:
        os._exit(status)  # a thread still compiling would crash as the interpreter is torn down
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    with speaking(_language(arguments)):
        try:
            root.main(list(arguments), prog_name="noripan", standalone_mode=False)
        except click.UsageError as error:
            return _fail(explain(error))
        except NoripanError as error:
            return _fail(str(error))
        except (click.Abort, KeyboardInterrupt):
            return _INTERRUPTED
    return 0


def _fail(message: str) -> int:
    with suppress(OSError):
        print(f"noripan: {message}", file=sys.stderr)
    return _BAD_INPUT


def _language(arguments: Sequence[str]) -> str:
    """Found ahead of the parser, so that the parser's own complaints are in that language."""
    asked = re.findall(r"\0--lang[\0=]([^\0]*)", "\0".join(["", *arguments]))
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    system = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    for name in (*reversed(asked), os.environ.get("NORIPAN_LANG", ""), system):
        # Windows names its locales in words, such as Korean_Korea.
        code = re.split(r"[^a-z]", locale.normalize(name.strip().split("_")[0]).lower())[0]
        if code in LANGUAGES:
            return code
    return "en"
