"""The page's style sheets, sent as one so that a first visit takes fewer requests."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

# In the order of the cascade.
_SHEETS = (
    *("base", "controls", "pieces", "stage", "live", "yacht", "yacht-wide"),
    *("blackjack", "blackjack-wide", "blackjack-seats", "screens", "study", "counting"),
)


def all_styles(folder: Path, _request: Request) -> Response:
    sheets = ((folder / f"{name}.css").read_bytes() for name in _SHEETS)
    return Response(b"".join(sheets), media_type="text/css")
