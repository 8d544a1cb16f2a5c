import re

from tools import catalogues


def test_no_message_escapes_the_extractor():
    """After a template string within another, Babel silently skips the calls that follow."""
    for path in catalogues.PACKAGE.rglob("*.js"):
        written = re.findall(r'\bt\(\s*"([^"\\]*)"', path.read_text(encoding="utf-8"))
        assert set(written) <= set(catalogues.page_messages(path)), path.name
