"""Results as rows, which print, show in Jupyter and go into a DataFrame without our using pandas.

Headings are the names that a program uses, so they are the same in every language.
"""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, overload

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Row = Mapping[Any, object]
RecordT = TypeVar("RecordT", bound="DataclassInstance")


class Shown:
    """Prints as a table, and is one in Jupyter."""

    __slots__ = ()

    def _rows_shown(self) -> Sequence[Row]:
        raise NotImplementedError

    def _caption(self) -> str:
        return ""

    def __str__(self) -> str:
        from rich.cells import cell_len

        lines = _cells(self._rows_shown())
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

        def laid_out(line: list[str]) -> str:
            gaps = [
                " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
            ]
            others = (gap + cell for cell, gap in zip(line[1:], gaps[1:], strict=True))
            return "  ".join([line[0] + gaps[0], *others]).rstrip()

        return "\n".join(filter(None, [self._caption(), *map(laid_out, lines)]))

    def _repr_html_(self) -> str:
        from html import escape

        def tagged(tag: str, line: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in line)}</tr>"

        headings, *lines = _cells(self._rows_shown()) or [[]]
        caption = f"<caption>{escape(self._caption())}</caption>" if self._caption() else ""
        head = f"<thead>{tagged('th', headings)}</thead>" if any(headings) else ""
        body = "".join(tagged("td", line) for line in lines)
        return f"<table>{caption}{head}<tbody>{body}</tbody></table>"


class Tabular(Shown):
    """Iterates as a dictionary for each row, which is what `DataFrame` reads."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Row]:
        raise NotImplementedError

    def _rows_shown(self) -> Sequence[Row]:
        return list(self)


class OneRow(Tabular):
    """A result that comes down to a few figures. By default they are a struct's plain fields."""

    __slots__ = ()

    def _figures(self) -> Row:
        fields = {name: getattr(self, name) for name in getattr(self, "__struct_fields__", ())}
        return {name: it for name, it in fields.items() if isinstance(it, int | float | None)}

    def __iter__(self) -> Iterator[Row]:
        yield self._figures()

    def _rows_shown(self) -> Sequence[Row]:
        return [{"": name, None: value} for name, value in self._figures().items()]

    def __repr__(self) -> str:
        return as_call(type(self).__name__, **self._figures())


class Records(Shown, list[RecordT]):
    """A list of dataclasses, which `DataFrame` reads field by field."""

    __slots__ = ()

    def _rows_shown(self) -> Sequence[Row]:
        return list(map(row_of, self))

    @overload
    def __getitem__(self, index: SupportsIndex) -> RecordT: ...
    @overload
    def __getitem__(self, index: slice) -> "Records[RecordT]": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "RecordT | Records[RecordT]":
        if isinstance(index, slice):
            return Records(super().__getitem__(index))
        return super().__getitem__(index)


class Column(dict[str, object]):
    """A dataclass that is a dictionary too, so that `DataFrame` reads a dictionary of them."""

    def __post_init__(self: Any) -> None:
        self.update(row_of(self))


def row_of(record: "DataclassInstance") -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def as_call(name: str, /, *values: object, **named: object) -> str:
    """A short repr."""

    def short(value: object) -> str:
        return _cell(value) if isinstance(value, float) else repr(value)

    arguments = [*map(short, values), *(f"{key}={short(value)}" for key, value in named.items())]
    return f"{name}({', '.join(arguments)})"


def _cells(rows: Sequence[Row]) -> list[list[str]]:
    """The headings, and then each row."""
    lines: list[Iterable[object]] = [
        *(row.keys() for row in rows[:1]),
        *(row.values() for row in rows),
    ]
    return [list(map(_cell, line)) for line in lines]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else str(value)
