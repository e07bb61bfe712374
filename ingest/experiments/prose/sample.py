"""A random sample of prose for a person to label, who sees no more than a judge does."""

import csv
import io

from urne.ingest import readers
from urne.ingest.experiments.prose import labels
from urne.ingest.experiments.prose.stance import NO_PROSE, prose_in
from urne.ingest.replies import selection
from urne.ingest.store import Store
from urne.shared import POLITICAL, UrneError, spreadsheets


def as_csv(store: Store, size: int) -> tuple[str, int]:
    """The sheet and its number of rows. A further sample goes on where the labels end."""
    labelled = {
        row["passage"]
        for held in store.sources
        if held.source == labels.SOURCE
        for row in readers.read(held).rows()["labels"]
    }
    with selection.opened(store) as connection:
        if not (prose := prose_in(connection)):
            raise UrneError(NO_PROSE)
        # Labels correct a lean, which only these instruments give.
        political = [id for id, each in store.instruments.items() if each.kind in POLITICAL]
        query = "select passage from replies where list_contains(?, instrument)"
        wanted = {id for (id,) in connection.execute(query, [political]).fetchall()} - labelled
        drawn = [passage for passage in prose if passage.id in wanted][:size]
        if not drawn:
            raise UrneError(
                "all prose on questions and votes has a label, so none is left to draw."
            )
        rows = connection.execute(
            f"""
            select id, {spreadsheets.as_text("proposal")}, {spreadsheets.as_text("text")}, ''
            from (select unnest($1) as id, unnest($2) as proposal, unnest($3) as text) order by id
            """,
            [[passage.id for passage in drawn], *map(list, zip(*drawn, strict=True))],
        ).fetchall()
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows([("id", "proposal", "text", "label"), *rows])
    return sheet.getvalue(), len(rows)
