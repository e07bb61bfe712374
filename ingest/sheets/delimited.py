"""CSV and its relatives."""

import codecs
import csv
import re
from collections.abc import Collection, Iterator
from itertools import islice

import chardet

from urne.ingest.sheets import limits
from urne.ingest.sheets.grid import Grid, assemble, find_header, is_blank, no_header, row_too_long
from urne.ingest.sheets.table import SEPARATORS, Layout, Table, refusal, shown, tidy

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_DECLARATION = re.compile(r'"?sep=([,;\t|])', re.IGNORECASE)
_QUOTING = "Put double quotes around a cell that holds the separator, a line break or a quote"


def read(name: str, content: bytes, expected: Collection[str], given: Layout) -> Table:
    encoding, text = _decode(name, content, given.encoding)
    # This limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    headers = {
        separator: header
        for separator in _separators(name, text, given.separator)
        if (header := find_header(_opening(text, separator), expected, given.header_row))
    }
    if not headers:
        raise no_header(name, expected)
    separator = max(headers, key=headers.__getitem__)
    start = headers[separator].number
    layout = Layout("text", encoding, separator, header_row=start)

    # A space that follows every separator of the header belongs to the separator. In any other
    # file a cell's leading space may be part of a reply.
    _, headings = next(_records(name, text, separator, start, strict=False, spaced=False))
    later = [heading for heading in headings[1:] if tidy(heading)]
    spaced = bool(later) and all(heading.startswith(" ") for heading in later)
    records = _records(name, text, separator, start, strict=True, spaced=spaced)
    return assemble(name, layout, _even(name, layout, records))


def _decode(name: str, content: bytes, given: str | None) -> tuple[str, str]:
    remedy = "Save it as CSV UTF-8, or name its encoding with --encoding"
    encoding = (
        given
        or chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content))["encoding"]
    )
    if encoding is None:
        raise refusal(name, "this is not text in UTF-8, UTF-16 or Windows-1252", remedy)
    try:
        return codecs.lookup(encoding).name, content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise refusal(
            f"{name}, byte {error.start + 1}", f"this is not {encoding}", remedy
        ) from None
    except (LookupError, ValueError):
        remedy = "Give --encoding a name such as utf-8, cp1250 or mac-roman"
        raise refusal(name, f"{shown(encoding)} is not an encoding of text", remedy) from None


def _separators(name: str, text: str, given: str | None) -> list[str]:
    if given is not None:
        if given not in SEPARATORS:
            raise refusal(name, f"{shown(given)} is no separator", f"Use {', '.join(SEPARATORS)}")
        return [given]
    declared = _DECLARATION.match(text)
    return [word for word, sign in SEPARATORS.items() if not declared or sign == declared[1]]


def _opening(text: str, separator: str) -> Grid:
    """Read leniently: a title need not be valid CSV, and the separator may be the wrong one."""
    opening = text[: 2 * limits.ROW_CHARACTERS]
    reader = csv.reader(_lines(opening), delimiter=SEPARATORS[separator], skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        return


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))


def _records(
    name: str, text: str, separator: str, start: int, *, strict: bool, spaced: bool
) -> Grid:
    number, length = start, 0

    def measured_lines() -> Iterator[str]:
        nonlocal length
        for line in islice(_lines(text), start - 1, None):
            length += len(line)
            if length > limits.ROW_CHARACTERS:
                raise row_too_long(f"{name}, line {number}")
            yield line

    reader = csv.reader(
        measured_lines(), delimiter=SEPARATORS[separator], strict=strict, skipinitialspace=spaced
    )
    try:
        for cells in reader:
            yield number, cells
            number, length = start + reader.line_num, 0
    except csv.Error:
        raise refusal(
            f"{name}, line {number}",
            "a double quote opens a cell and is not closed at that cell's end",
            'Close the quote, and write a quote inside a quoted cell twice ("")',
        ) from None


def _even(name: str, layout: Layout, records: Grid) -> Grid:
    """Refuse rows whose cells may have slipped into other columns."""
    number, headings = next(records)
    yield number, headings
    width = max((count for count, cell in enumerate(headings, 1) if tidy(cell)), default=0)
    # Empty cells past the header are trailing separators if every row has them. If only some
    # do, a separator in their text may have pushed an empty last cell out.
    first_long, any_exact = None, False
    for number, cells in records:
        if len(cells) == width or width < len(cells) <= len(headings):
            any_exact = any_exact or not is_blank(cells)
        elif not is_blank(cells):
            if len(cells) < width or not is_blank(cells[width:]):
                raise _ragged(layout.place(name, number), len(cells), width)
            first_long = first_long or (number, len(cells))
        if first_long and any_exact:
            raise _ragged(layout.place(name, first_long[0]), first_long[1], width)
        yield number, cells


def _ragged(place: str, found: int, width: int) -> Exception:
    return refusal(
        place,
        f"the header has {width} cells and this row has {found}",
        f"Give every row one cell for each column. {_QUOTING}",
    )
