"""Programs that these tests need besides Chromium. `.ci/tests` installs them."""

import os
import shutil

import pytest


def installed(name):
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {name} on PATH")
    return path
