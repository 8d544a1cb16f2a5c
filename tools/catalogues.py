"""Bring the message catalogues up to date with the source: `python -m tools.catalogues`.

Run it after changing a message, translate the entries that it lists, and run it again.
"""

import ast
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import noripan
from noripan.locale import LANGUAGES

PACKAGE = Path(noripan.__file__).parent
TRANSLATED = [language for language in LANGUAGES if language != "en"]

_PAGE_CALL = r"""\bt\(\s*((["'])(?:\\.|(?!\2).)*\2)"""

MessageId = str | tuple[str, ...]


def python_messages(path: Path) -> Iterator[MessageId]:
    """Babel's own extractor misses calls within f-strings and within other marked calls."""
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        match call:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(message))]):
                yield message
            case ast.Call(
                ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]
            ):
                yield one, many


def page_messages(path: Path) -> Iterator[MessageId]:
    """Babel's own extractor can lose its place in a file, and then misses calls in silence."""
    literals = re.findall(_PAGE_CALL, path.read_text(encoding="utf-8"))
    return (ast.literal_eval(literal) for literal, _quote in literals)


DOMAINS = {"noripan": (python_messages, "*.py"), "page": (page_messages, "*.js")}


def source_messages(domain: str) -> Catalog:
    messages_in, pattern = DOMAINS[domain]
    template = Catalog()
    for path in sorted(PACKAGE.rglob(pattern)):
        for message in messages_in(path):
            template.add(message, locations=[(path.relative_to(PACKAGE).as_posix(), None)])
    return template


def catalogue_path(language: str, domain: str) -> Path:
    return PACKAGE / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def read_catalogue(language: str, domain: str) -> Catalog:
    with catalogue_path(language, domain).open("rb") as file:
        return read_po(file, language)


def translations(message: Message) -> list[str]:
    return [message.string or ""] if not message.pluralizable else list(message.string or [""])


def untranslated(catalogue: Catalog) -> Iterator[Message]:
    return (each for each in catalogue if each.id and (each.fuzzy or not all(translations(each))))


def compiled(catalogue: Catalog) -> bytes:
    buffer = BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def update(language: str, domain: str) -> None:
    path = catalogue_path(language, domain)
    if path.exists():
        catalogue = read_catalogue(language, domain)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        catalogue = Catalog(language, project="noripan", header_comment="", fuzzy=False)
    catalogue.update(source_messages(domain), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read_catalogue(language, domain)))
    for message in untranslated(catalogue):
        print(f"{path.name} ({language}) lacks: {message.id!r}")


if __name__ == "__main__":
    for language in TRANSLATED:
        for domain in DOMAINS:
            update(language, domain)
