"""Finds the user's system prompts, and the texts that quote one."""

from collections.abc import Iterator

from urne.build import database
from urne.build.database import Connection
from urne.export.phrases import Phrases, words_of

WITHHELD = "[withheld]"

_PROMPTS = "select distinct system_prompt from raw.setups where system_prompt is not null"
_HOLDING_REPLIES = """
    select schema_name, table_name from duckdb_columns()
    semi join duckdb_tables() using (table_oid)
    where column_name = 'reply' and schema_name in ('raw', 'core', 'marts', 'results')
"""
_BATCH = 20_000


class SystemPrompts:
    def __init__(self, connection: Connection) -> None:
        # A warehouse of an earlier release can be exported before it is built again.
        has_any = "system_prompt" in connection.sql("from raw.setups").columns
        self.texts = {text for (text,) in connection.sql(_PROMPTS).fetchall()} if has_any else set()
        # Words that a prompt shares with a question give nothing away.
        asked = connection.sql("select text from raw.wordings").fetchall() if self.texts else ()
        self.phrases = Phrases(self.texts, besides=(text for (text,) in asked if text))

    def are_quoted_in(self, text: str) -> bool:
        return bool(self.texts) and self.phrases.occur_in(words_of(text))

    def quoting_replies(self, connection: Connection) -> Iterator[str]:
        if not self.texts:
            return
        with connection.cursor() as reader:
            reader.execute("select distinct reply from raw.replies where reply is not null")
            while replies := reader.fetchmany(_BATCH):
                yield from (reply for (reply,) in replies if self.are_quoted_in(reply))


def withhold(connection: Connection, replies: list[str]) -> None:
    """Take these replies' texts out of a copy of the warehouse."""
    for relation in connection.sql(_HOLDING_REPLIES).fetchall() if replies else ():
        connection.execute(
            f"update {database.quoted(*relation)} set reply = ? "
            "where reply in (select unnest(?::varchar[]))",
            [WITHHELD, replies],
        )
