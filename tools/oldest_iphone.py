"""Name whatever the page uses that Safari on iOS 16.0 lacks, by MDN's browser-compat-data.

    python -m tools.oldest_iphone PATH/TO/data.json

It goes by names, and so passes a new feature that shares its name with an old one. A call written
as `thing.name?.()` passes too, since it does no harm where the name is missing.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

STATIC = Path(__file__).parents[1] / "src" / "noripan" / "web" / "static"
OLDEST = 16.0

HARMLESS = {"scrollbar-color"}
"""The page looks right without these."""

# How a name is written, and where MDN lists such names, to what depth.
NAMES = [
    (".js", r"\.(\w+)\(|\b([A-Z]\w+)(?=[.(])", ["api", "javascript.builtins"], 2),
    (".js", r"(?<![.#\w])(\w+)\(", ["api", "api.Window"], 1),
    (".css", r"(?<=[{;])\s*([a-z][\w-]+):[^{}]*?;", ["css.properties"], 1),
    (".css", r"[^:;{\s]*::?([a-z][\w-]+)", ["css.selectors"], 1),
    (".css", r"@([\w-]+)", ["css.at-rules"], 1),
    (".css", r"(?<![:\w-])([a-z][\w-]+)\(|(?<![#\w])\d+([a-z]+)\b", ["css.types"], 3),
    (".html", r"<(\w+)|\s([\w-]+)=", ["html.elements", "html.global_attributes", "svg"], 3),
]
SYNTAX = [
    (".js", r"\(\?<[=!]", "a lookbehind"),
    (".js", r"\bstatic \{", "a static block"),
    (".css", r"&|\{[^{}]*;[^{}]*\{", "nesting"),
    (".css", r"@media[^{]*[<>]", "a range in a media query"),
    (".html", "importmap", "an import map"),
]


def is_supported(feature: dict[str, Any]) -> bool:
    support = feature["__compat"]["support"]["safari_ios"]
    return any(
        re.fullmatch(r"≤?[\d.]+", str(each["version_added"]))
        and float(each["version_added"].lstrip("≤")) <= OLDEST
        and not {"prefix", "alternative_name", "flags"} & each.keys()
        for each in (support if isinstance(support, list) else [support])
    )


def features(tree: dict[str, Any], depth: int) -> Iterator[tuple[str, bool]]:
    for name, feature in tree.items():
        if name != "__compat" and depth:
            if "__compat" in feature:
                yield name.removesuffix("_static"), is_supported(feature)
            yield from features(feature, depth - 1)


def lacking(data: dict[str, Any], sections: list[str], depth: int) -> set[str]:
    found: list[tuple[str, bool]] = []
    for section in sections:
        tree = data
        for key in section.split("."):
            tree = tree[key]
        found += features(tree, depth)
    return {name for name, _ in found} - {name for name, supported in found if supported}


def problems(data: dict[str, Any]) -> Iterator[str]:
    sources = {
        path: re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", path.read_text("utf-8"), flags=re.DOTALL)
        for suffix in (".js", ".css", ".html")
        for path in STATIC.rglob(f"*{suffix}")
    }
    script = "\n".join(text for path, text in sources.items() if path.suffix == ".js")
    # The page's own functions, methods and classes may be called anything.
    declared = r"(?:function|class|const|let) (\w+)|^\s*(?:async )?(\w+)(?:\(.*\) \{$|:)"
    own = names_in(script, declared)
    for suffix, pattern, sections, depth in NAMES:
        missing = lacking(data, sections, depth) - HARMLESS - (own if suffix == ".js" else set())
        for path, text in sources.items():
            for name in sorted(names_in(text, pattern) & missing) if path.suffix == suffix else ():
                if f"-webkit-{name}" not in text:
                    yield f"{path.relative_to(STATIC)}: {name}"
    for suffix, pattern, name in SYNTAX:
        for path, text in sources.items():
            if path.suffix == suffix and re.search(pattern, text):
                yield f"{path.relative_to(STATIC)}: {name}"


def names_in(text: str, pattern: str) -> set[str]:
    matches = re.finditer(pattern, text, re.MULTILINE)
    return {name for match in matches for name in match.groups() if name}


if __name__ == "__main__":
    found = sorted(set(problems(json.loads(Path(sys.argv[1]).read_bytes()))))
    if found:
        sys.exit("\n".join([f"Safari on iOS {OLDEST} lacks:", *found]))
