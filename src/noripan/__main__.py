"""The process around the `noripan` command: its streams and its exit."""

import gc
import io
import os
import sys
import threading

_INTERRUPTED = 130
# At Python's default, a tenth of start-up goes on looking for garbage among the new modules.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Where colorama is installed, as on Windows, Numba's colours swap sys.stdout while it compiles,
    # which it does in the background as the game is drawn.
    os.environ["NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING"] = "1"
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name) or open(os.devnull, mode)  # noqa: PTH123, SIM115
        if isinstance(stream, io.TextIOWrapper):
            if sys.platform == "win32":
                from noripan.terminal.console.windows import portable

                stream = portable(stream)
            stream.reconfigure(errors="replace")
        setattr(sys, name, stream)
    try:
        from noripan.cli import run  # here, since Ctrl-C may come during the imports

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = _INTERRUPTED
    try:
        sys.stdout.flush()
    except OSError:
        os._exit(status)  # a normal exit would try to flush again
    if threading.active_count() > 1:
        os._exit(status)  # a thread still compiling would crash as the interpreter is torn down
    # Tearing down Numba's objects would take a third of the time of a short command.
    gc.collect()  # which closes the store
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
