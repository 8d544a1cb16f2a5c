"""Set noripan up in .venv, if need be, and run it.

python3 run.py              the menu
python3 run.py play yacht   any noripan command
python3 run.py test         the tests; further words go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "constraints.txt"


def install(extra: str) -> None:
    """Install the project and an extra's packages, unless these pins are installed already."""
    stamp = VENV / f"installed-{extra or 'play'}"
    wanted = PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    fingerprint = hashlib.sha256(wanted).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Setting up noripan, this once. 처음 한 번만 설치할게요.", file=sys.stderr)
    # Debian's Python cannot put pip into a new environment without the python3-venv package.
    has_own_pip = find_spec("ensurepip") is not None
    if not (has_own_pip or find_spec("pip")):
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    link_by_relative_path()  # an earlier setup may have left Python unable to start
    venv.create(VENV, with_pip=has_own_pip, symlinks=os.name != "nt")
    pip = (
        [PYTHON, "-m", "pip"] if has_own_pip else [sys.executable, "-m", "pip", "--python", PYTHON]
    )
    project = f".[{extra}]" if extra else "."
    command = [*pip, "install", "--quiet", "--disable-pip-version-check", "-c", PINS, "-e", project]
    if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit("The setup failed; pip's message is above. 설치하지 못했어요.")
    link_by_relative_path()
    stamp.write_text(fingerprint)


def link_by_relative_path() -> None:
    """pip records the source's path in UTF-8, which Python before 3.12.4 reads in the system's
    encoding. With Hangul in the path, that Python would not start."""
    for link in VENV.glob("**/site-packages/*noripan.pth"):
        link.write_text(os.path.relpath(ROOT / "src", link.parent))


def hand_over(module: str, *arguments: str) -> None:
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name == "nt":  # Windows has no true exec
        # Ctrl-C reaches both processes, and this one would kill the other as it tidies up.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before pip can check
        sys.exit("noripan needs Python 3.11 or later. 파이썬 3.11 이상이 필요해요.")
    if sys.argv[1:2] == ["test"]:
        install("dev")
        os.chdir(ROOT)
        hand_over("pytest", *sys.argv[2:])
    else:
        install("")
        hand_over("noripan", *sys.argv[1:])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
