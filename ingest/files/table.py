"""An instrument from a user's tables of items, positions, people and outcomes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from urne.ingest.files import items, limits, matching, outcomes, positions
from urne.ingest.files.answers import Labels, is_number, scale_from
from urne.ingest.files.instrument import Imported, Settings
from urne.ingest.files.names import file_name, independents, language_code, listed
from urne.ingest.files.quotes import Texts
from urne.ingest.files.roles import ReadOptions, Sheet, check_used
from urne.ingest.files.shapes import with_column_of_ids
from urne.ingest.files.sheets.reading import file_content
from urne.ingest.files.sheets.table import fold, input_error, too_large
from urne.ingest.files.survey import Survey
from urne.ingest.prompts.wordings import ORIGINAL
from urne.ingest.records import Records
from urne.ingest.snapshots import Delivery, SourceFile
from urne.shared import OWN_WORK

SOURCE = "table"
ROLES = {
    "items": items.ROLES,
    "positions": positions.ROLES,
    "people": positions.PEOPLE_ROLES,
    "outcomes": outcomes.ROLES,
}
_OF_ITEMS = ("positions", "outcomes")
"""The kinds of file that refer to items."""
ORIGIN, NO_LICENCE, NO_CITATION = "a file of the user's", "not stated", f"{OWN_WORK} files."


def json_files(
    folder: Path, required: Sequence[str], optional: Sequence[str], what: str
) -> dict[str, SourceFile]:
    """`what` is the word for the thing that one such folder holds."""
    found = {}
    for name in (*required, *optional):
        if (path := folder / name).is_file():
            if path.stat().st_size > limits.JSON_BYTES:
                remedy = "Check that it is the file you mean"
                raise too_large(name, limits.JSON_BYTES, "bytes in a JSON file", remedy)
            found[name] = SourceFile(path.read_bytes(), ORIGIN)
        elif name in required:
            remedy = f"Name the folder of one {what}, which holds {', '.join(required)}"
            raise input_error(str(folder), f"there is no {name}", remedy)
    return found


def deliver(
    instrument: str,
    paths: Mapping[str, Path],
    *,
    scale: str,
    language: str,
    reading: ReadOptions,
    settings: Settings,
    sheets: Mapping[str, str],
    earlier: Delivery | None = None,
    drop: Collection[str] = (),
    survey: Survey | None = None,
    roll_calls: bool = False,
) -> Delivery:
    """`paths` and `sheets` are by kind of file. Kinds that are not given stay as in `earlier`."""
    language = language_code(language, "--language")
    survey = survey or Survey()
    if earlier and "positions" not in (*paths, *drop):
        survey = Survey(**earlier.options.get("survey", {}) | survey.stored())
    files: dict[str, SourceFile] = {}
    readings: dict[str, ReadOptions] = {}
    opened: dict[str, Sheet] = {}
    questions: dict[str, items.Question] = {}
    for kind in (kind for kind in ROLES if kind in paths):
        layout = reading.layout | ({"sheet": sheets[kind]} if kind in sheets else {})
        reading_of = replace(reading, name=file_name(paths[kind]), layout=layout)
        content = file_content(paths[kind])
        words = _header_words(kind, reading, survey)
        opened[kind] = _open(kind, reading_of, content, words, [language])
        readings[kind] = reading_of.as_understood(opened[kind])
        files[f"{kind}/{reading_of.name}"] = SourceFile(content, ORIGIN)
        if kind == "items":
            questions = items.read_items(opened[kind], language)
            reading = replace(reading, items=list(questions), texts=_texts(questions, ORIGINAL))
    check_used(reading, list(opened.values()))
    for kind in opened.keys() & _OF_ITEMS:
        sheet = with_column_of_ids(opened[kind])
        matching.held_against_texts(sheet, _texts(questions))
    if not survey.word:
        marks = independents(_parties_of_persons(opened), settings.lists_of_parties)
        survey = replace(survey, missing=list(dict.fromkeys([*survey.missing, *marks])))

    kept = set(earlier.options["files"]) - {*paths, *drop} if earlier else set()
    if "positions" not in kept:
        kept.discard("people")
    if earlier and kept:
        roll_calls = roll_calls or earlier.options.get("roll_calls", False)
        for kind in kept:
            readings[kind] = ReadOptions(**earlier.options["files"][kind])
            path = f"{kind}/{readings[kind].name}"
            files[path] = earlier.files[path]
    if "people" in readings and "positions" not in readings:
        raise input_error("--people", "there are no answers of these people", "Add --positions")
    if survey.stored() and "positions" not in readings:
        option = "--" + next(iter(survey.stored())).replace("groups", "group")
        raise input_error(option, "there are no answers that it could apply to", "Add --positions")
    return Delivery(
        source=SOURCE,
        key=instrument,
        licence=NO_LICENCE,
        citation=NO_CITATION,
        files=files,
        options={
            "scale": scale,
            "language": language,
            "settings": asdict(settings),
            "files": {kind: readings[kind].stored() for kind in ROLES if kind in readings},
            **({"survey": survey.stored()} if survey.stored() else {}),
            **({"roll_calls": True} if roll_calls else {}),
        },
    )


def _open(
    kind: str,
    reading: ReadOptions,
    content: bytes,
    headings: Sequence[str] = (),
    languages: Collection[str] = (),
) -> Sheet:
    sheet = reading.open(content, ROLES[kind], headings, languages)
    return matching.by_text(sheet, reading.texts) if kind in _OF_ITEMS else sheet


def _texts(questions: Mapping[str, items.Question], only: str | None = None) -> Texts:
    return {
        item: [[*key, text] for key, text in question.wordings.items() if only in (None, key[1])]
        for item, question in questions.items()
    }


def _parties_of_persons(sheets: Mapping[str, Sheet]) -> list[str]:
    return [
        row[sheet.columns["party"]]
        for kind, sheet in sheets.items()
        if "party" in sheet.columns and (kind == "people" or "person" in sheet.columns)
        for row in sheet.table.rows
    ]


def _header_words(kind: str, reading: ReadOptions, survey: Survey) -> list[str]:
    """A survey may have no column for a person or a party by which to find its header."""
    if not survey.word or kind not in ("positions", "people"):
        return []
    return [*survey.headings, *(item for item in reading.items if not is_number(item))]


def understand(delivery: Delivery) -> tuple[Imported, list[str]]:
    """The instrument, and lines that say how each file was understood."""
    options = delivery.options
    readings = {kind: ReadOptions(**stored) for kind, stored in options["files"].items()}
    sheets = {
        kind: _open(kind, reading, delivery.files[f"{kind}/{reading.name}"].content)
        for kind, reading in readings.items()
    }
    scale, language = scale_from(options["scale"]), options["language"]
    questions = items.read_items(sheets["items"], language)
    languages = sorted({code for one in questions.values() for code, _ in one.wordings})
    of_items = items.with_wordings(sheets["items"])
    lines = of_items.describe("one row per item", of_items.others)
    if "item" not in of_items.columns:
        lines.append("  the items have no ids, and are numbered from 1")

    found, results = positions.Positions(), None
    if reading := readings.get("positions"):
        survey = Survey(**options.get("survey", {}))
        labels = Labels(scale, languages, reading.labels, survey.missing)
        found, how = positions.read_positions(
            sheets["positions"], sheets.get("people"), labels, reading.span, survey
        )
        lines += how
        if sheets["positions"].table.columns.keys() & set(map(fold, reading.where)):
            lines += _unscore_others(questions, found.items)
    if reading := readings.get("outcomes"):
        labels = Labels(scale, languages, reading.labels)
        results, how = outcomes.read_outcomes(sheets["outcomes"], labels, reading.span)
        lines += how
    if roll_calls := options.get("roll_calls"):
        results = results or outcomes.Outcomes()
        if results.yes_shares:
            _, place = next(iter(results.yes_shares.values()))
            remedy = "Leave out --roll-calls, or the column yes_share with --ignore"
            raise input_error(place, "a roll call has no popular result", remedy)
    settings, name = Settings(**options["settings"]), delivery.key
    imported = Imported(name, name, language, scale, questions, found, results, settings)
    return replace(imported, roll_calls=roll_calls), lines


def _unscore_others(questions: Mapping[str, items.Question], chosen: Collection[str]) -> list[str]:
    """Leave unscored the items that --where left without positions, such as another country's."""
    others = [item for item in questions if item not in chosen]
    for item in others:
        questions[item].facts["scored"] = False
    return [f"  not scored, since no chosen row has them: {listed(others, 5)}"] if others else []


def read(delivery: Delivery) -> Records:
    return understand(delivery)[0].records()
