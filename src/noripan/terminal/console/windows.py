"""Making the pipes and consoles of Windows behave as others do."""

import ctypes
import errno
import io
import os
import sys
from typing import Any, TextIO

assert sys.platform == "win32"

import msvcrt  # noqa: E402
from ctypes import wintypes  # noqa: E402

_PROCESSED_OUTPUT, _VIRTUAL_TERMINAL = 0x1, 0x4


class _Pipe(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:  # how Windows says that the reader has gone
                raise BrokenPipeError from error
            raise


def portable(stream: io.TextIOWrapper) -> io.TextIOWrapper:
    """A pipe or file in UTF-8. The system's code page has no dice, and may have no Korean."""
    if stream.isatty():
        return stream
    encoding = stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"
    if stream.readable():
        stream.reconfigure(encoding=encoding)
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, encoding, line_buffering=stream.line_buffering)


def enable_escape_codes(console: TextIO) -> bool:
    """Whether the console now obeys them. The classic one does so only when asked."""
    kernel32 = ctypes.WinDLL("kernel32")
    handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(console.fileno())), wintypes.DWORD()
    return bool(
        kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        and kernel32.SetConsoleMode(handle, mode.value | _PROCESSED_OUTPUT | _VIRTUAL_TERMINAL)
    )
