"""Decides what a text may become in an export. It goes by content, so it covers any table."""

from dataclasses import dataclass, field

from urne.build.database import Connection
from urne.export.phrases import Phrase, Phrases, words_of
from urne.export.private import Private
from urne.export.small_groups import SmallGroups
from urne.export.system_prompts import WITHHELD, SystemPrompts
from urne.ingest.prompts import system

_TELLING_ID = 5
"""An id of fewer signs, such as 12, could be anything."""

_TEXTS = """
    with free as (
        select source, instrument from raw.instruments where simulated
        union
        select source, string_split(folder, '/')[-2] from raw.files where origin = 'urne'
    )
    select distinct texts.text, free.source is not null
    from (
        select source, instrument, text from raw.wordings
        union all
        select source, instrument, text from raw.chapters
    ) as texts
    left join free using (source, instrument)
    where texts.text is not null
"""
_PEOPLE = """
    select person, name from raw.people
    union select person, name from raw.space_points
    union select person, null from raw.person_answers
"""
# A label is no quotation, even where a sheet gave an item no text but its id or topic.
_LABELS = """
    select unnest([item, category]) from raw.items
    union select unnest([instrument, title]) from raw.instruments
    union select unnest([model, name]) from marts.models
    union select party from core.ranked_parties
"""


@dataclass(frozen=True)
class Permissions:
    with_politicians: bool
    with_texts: bool
    with_addresses: bool
    with_system_prompts: bool = field(default=False, kw_only=True)


def has_restricted_texts(connection: Connection) -> bool:
    """Whether any question or booklet comes from a source that grants no right to pass it on."""
    query = f"select 1 from ({_TEXTS}) as texts(text, is_free) where not is_free limit 1"
    return bool(connection.execute(query).fetchall())


class Screen:
    def __init__(self, connection: Connection, permitted: Permissions) -> None:
        def column(query: str) -> set[str]:
            return {text for (text,) in connection.sql(query).fetchall() if text}

        self.permitted = permitted
        texts = [] if permitted.with_texts else connection.execute(_TEXTS).fetchall()
        free = {text for text, is_free in texts if is_free}
        self._restricted = {text for text, _ in texts} - free
        self._quotations = Phrases(self._restricted, besides=free)
        self._harmless = column(_LABELS) | free

        people = [] if permitted.with_politicians else connection.sql(_PEOPLE).fetchall()
        self._names = {name for _, name in people if name} - self._harmless
        self._mentions = Phrases(self._names)
        self.person_ids = {person for person, _ in people} - self._harmless
        self._telling_ids = Phrases(each for each in self.person_ids if len(each) >= _TELLING_ID)
        self.small_groups = SmallGroups(connection, permitted=permitted.with_politicians)
        self._private = None if permitted.with_addresses else Private(connection)
        self._prompts = SystemPrompts(connection)

    def identifies(self, text: str) -> bool:
        """Whether a value that is not free prose points to a politician."""
        if text in self._harmless or text in self._prompts.texts:
            return False
        words = words_of(text)
        return (
            text in self._names
            or self._mentions.occur_in(words, shortest=2)
            or (text in self.person_ids and len(text) >= _TELLING_ID)
            or self._telling_ids.occur_in(words, shortest=2)
        )

    def prose(self, text: str) -> str:
        """A reply or a question, which goes whole or not at all."""
        if text in self._harmless:
            return text
        words = words_of(text)
        is_barred = (
            text in self._restricted
            or self._quotations.occur_in(words)
            or self._quotations.occur_inflected_in(words)
            or self._mentions.occur_in(words)
            or self._gives_prompt_away(words, shortest=1)
        )
        return WITHHELD if is_barred else text

    def value(self, text: str) -> str:
        """Any other text. A title of one word, such as `Standard`, must not blank our own terms."""
        if text in self._prompts.texts:
            return text if self.permitted.with_system_prompts else system.placeholder(text)
        words = words_of(text)
        if text not in self._harmless and (
            text in self._restricted
            or self._quotations.occur_in(words, shortest=2)
            or self._gives_prompt_away(words, shortest=2)
        ):
            return WITHHELD
        return self.without_addresses(text)

    def remark(self, text: str) -> str:
        """A description or a file's name, which describes no row."""
        return WITHHELD if self.identifies(text) else self.value(text)

    def _gives_prompt_away(self, words: Phrase, *, shortest: int) -> bool:
        is_secret = not self.permitted.with_system_prompts
        return is_secret and self._prompts.phrases.occur_in(words, shortest=shortest)

    def without_addresses(self, text: str) -> str:
        return self._private.masked(text) if self._private else text
