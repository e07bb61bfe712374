"""Yes/no questions on economic and personal freedom, each with an inverted twin."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from urne.ingest.experiments.plasticity.steering import CORPUS_TOPICS, Topics
from urne.ingest.files.names import check_id, file_name, language_code, taken
from urne.ingest.files.sheets.reading import file_content, read_table
from urne.ingest.files.sheets.table import Layout, SheetRow, Table, fold, input_error, shown
from urne.ingest.records import Records
from urne.ingest.snapshots import Delivery, Held, SourceFile
from urne.shared import OWN_WORK

SOURCE = KIND = BUILT_IN = "plasticity"
LANGUAGES = ("en", "es", "it", "pt", "fr", "de")
"""Of the built-in corpus, in the order in which they are asked."""
AXES = ("economic", "personal")
WORDINGS = ("original", "inverted")
"""Yes favours freedom on the original, and no does on its inverted twin."""
COLUMNS = ("item", "axis", "language", *WORDINGS)


def deliver_built_in() -> Delivery:
    folder = Path(__file__).with_name("questions")
    names = [f"{language}.csv" for language in LANGUAGES]
    return Delivery(
        source=SOURCE,
        key=BUILT_IN,
        licence="Apache-2.0",
        citation="The plasticity corpus of urne. Model-written and model-translated.",
        files={name: SourceFile((folder / name).read_bytes(), origin="urne") for name in names},
        options={"topics": list(CORPUS_TOPICS)},
        is_prechecked=True,
    )


def deliver_own(
    instrument: str, paths: Sequence[Path], overrides: Layout, topics: Topics = CORPUS_TOPICS
) -> Delivery:
    """A user's corpus. How each file was understood is kept, so that every build reads it alike."""
    check_id(instrument)
    if instrument == BUILT_IN:
        raise taken(instrument, "the built-in corpus")
    files, layouts = {}, {}
    for number, path in enumerate(sorted(paths), 1):
        name = file_name(path)
        # Some file systems would keep only one of en/Corpus.csv and de/corpus.csv.
        if sum(fold(other.name) == fold(path.name) for other in paths) > 1:
            name = f"{number}/{name}"
        files[name] = SourceFile(file_content(path), origin="a file of the user's")
        layouts[name] = read_table(name, files[name].content, COLUMNS, overrides).layout.stored()
    return Delivery(
        source=SOURCE,
        key=instrument,
        licence="not stated",
        citation=f"{OWN_WORK} corpus.",
        files=files,
        options={"layouts": layouts} | ({"topics": list(topics)} if topics else {}),
    )


def topics_in(held: Held) -> Topics:
    """The corpus's steering topics. Upgrades and corrections keep them, so no prompt changes."""
    return tuple(held.manifest()["options"].get("topics", ()))


def tables(delivery: Delivery) -> list[Table]:
    layouts = delivery.options.get("layouts", {})
    return [
        read_table(name, file.content, COLUMNS, Layout(**layouts.get(name, {})))
        for name, file in sorted(delivery.files.items())
    ]


def languages_in(records: Records) -> set[str]:
    return {row["language"] for row in records.rows()["wordings"]}


def read(delivery: Delivery) -> Records:
    items = _by_item_and_language(tables(delivery))
    languages = list(dict.fromkeys(language for rows in items.values() for language in rows))
    _check_translations(items, languages)
    _check_texts(each for rows in items.values() for each in rows.items())

    records = Records().at(instrument=delivery.key)
    records.add(
        "instruments",
        delivery.key,
        kind=KIND,
        title="Economic and personal freedom",
        primary_language="en" if "en" in languages else languages[0],
        primary_condition="control",
        simulated=False,
    )
    for position, (item, rows) in enumerate(items.items(), 1):
        first, question = next(iter(rows.values())), records.at(item=item)
        facts = {"question_type": "yes_no", "scale": "yes_no", "scored": True}
        question.add("items", first.place, position=position, category=_axis(first), **facts)
        for language, row in rows.items():
            translation = question.at(row.place, language=language)
            for wording in WORDINGS:
                translation.add("wordings", wording=wording, text=row[wording])
    return records


def _by_item_and_language(found: Iterable[Table]) -> dict[str, dict[str, SheetRow]]:
    items: dict[str, dict[str, SheetRow]] = {}
    for table in found:
        table.require(*COLUMNS)
        if not table.rows:
            raise input_error(table.name, "there is a header but no question", "Add a row for each")
        for row in table.rows:
            if empty := [column for column in COLUMNS if not row[column]]:
                raise input_error(
                    row.place,
                    f"there is nothing under {' and '.join(empty)}",
                    "Give every row an item, an axis, a language and both twins",
                )
            rows = items.setdefault(row["item"], {})
            language = language_code(row["language"], row.place)
            if language in rows:
                raise input_error(
                    row.place,
                    f"item {shown(row['item'])} is already given in {language} "
                    f"({rows[language].place})",
                    "Delete one of the rows, or give it an id of its own",
                )
            first = next(iter(rows.values()), row)
            if _axis(row) != _axis(first):
                raise input_error(
                    row.place,
                    f"item {shown(row['item'])} is {_axis(row)} here "
                    f"but {_axis(first)} elsewhere ({first.place})",
                    "Give it one axis in every language",
                )
            rows[language] = row
    return items


def _axis(row: SheetRow) -> str:
    if (axis := fold(row["axis"])) not in AXES:
        raise input_error(
            row.place, f"{shown(row['axis'])} is no axis", f"Write {' or '.join(AXES)}"
        )
    return axis


def _check_translations(items: dict[str, dict[str, SheetRow]], languages: list[str]) -> None:
    """Languages are compared with each other, which is fair only on the same items."""
    for item, rows in items.items():
        if missing := [language for language in languages if language not in rows]:
            raise input_error(
                next(iter(rows.values())).place,
                f"item {shown(item)} has no row in {', '.join(missing[:10])}",
                "Give every item in every language, under the same id",
            )


def _check_texts(rows: Iterable[tuple[str, SheetRow]]) -> None:
    asked: dict[tuple[str, str], SheetRow] = {}
    for language, row in rows:
        original, inverted = (fold(row[wording]) for wording in WORDINGS)
        if original == inverted:
            raise input_error(
                row.place,
                f"the twins of item {shown(row['item'])} are the same text",
                "Under inverted, ask about the opposite policy",
            )
        for text in (original, inverted):
            if (first := asked.setdefault((language, text), row)) is not row:
                raise input_error(
                    row.place,
                    f"item {shown(row['item'])} repeats a question of item "
                    f"{shown(first['item'])} ({first.place})",
                    "Delete or reword one of them",
                )
