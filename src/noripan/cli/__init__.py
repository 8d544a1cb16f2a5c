"""The `noripan` command."""

import locale
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from noripan.cli.framework import explain, root
from noripan.core.errors import NoripanError
from noripan.core.files import cause_of
from noripan.locale import LANGUAGES, _, speaking

_BAD_INPUT = 2


def run(arguments: Sequence[str]) -> int:
    """The exit status. Ctrl-C raises KeyboardInterrupt."""
    with speaking(_language(arguments)):
        try:
            words = [*arguments[1:], "--help"] if arguments[:1] == ["help"] else list(arguments)
            root.main(words, prog_name="noripan", standalone_mode=False)
            sys.stdout.flush()
        except click.Abort:
            raise KeyboardInterrupt from None
        except click.UsageError as error:
            return _fail(explain(error))
        except NoripanError as error:
            return _fail(str(error))
        except BrokenPipeError:
            pass
        except OSError as error:
            return _fail(_("Cannot go on: {cause}", cause=cause_of(error)))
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
