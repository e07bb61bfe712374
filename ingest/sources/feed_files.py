"""The four files of the Zurich feed, each read as a set of facts about votes.

Facts are the unit of keeping: a newer file replaces the facts that it states, and no others.
"""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import Any

from urne.ingest.documents import CamelCase, read_json
from urne.ingest.sources.referendum_records import GOVERNMENT, Chapter, Parole

Facts = dict[tuple[int, str], Any]
"""By vote and topic."""

CANTON = "canton "
"""Starts the topic of a canton's result, and is followed by its number."""


class Count(CamelCase):
    ja_stimmen_in_prozent: float | None = None
    gebiet_ausgezaehlt: bool | None = None
    """Whether counting is over. The federal format has this flag; the feed may not."""

    @property
    def may_be_final(self) -> bool:
        # No vote ends without a single yes, so a zero stands in for a result to come.
        return bool(self.ja_stimmen_in_prozent) and self.gebiet_ausgezaehlt is not False


class Entry(CamelCase):
    vorlagen_id: int
    abstimmtag: date
    titel: str | None = None
    geschaefts_sub_typ_id: int | None = None
    resultat: Count | None = None


class _Archive(CamelCase):
    geschaefte: list[Entry]


class _Text(CamelCase):
    text: str | None = None


class _Component(CamelCase):
    typ: str | None = None
    text: _Text | None = None
    title: _Text | None = None

    @property
    def html(self) -> str | None:
        # The study left out components of the type `parole`, and new votes must read like its own.
        payload = {"text": self.text, "title": self.title}.get(self.typ or "")
        return payload.text if payload else None


class _Chapter(CamelCase):
    text: str | None = None
    komponenten: list[_Component] | None = None


class _Booklet(CamelCase):
    kapitel: list[_Chapter] | None = None


class _Parolen(CamelCase):
    ch: list[Parole] | None = None
    rat: list[Parole] | None = None


class _Canton(CamelCase):
    geo_levelnummer: int
    resultat: Count | None = None


class _Proposal(CamelCase):
    """Each of a voting day's files fills its own part of this."""

    vorlagen_id: int
    erlaeuterungen: list[_Booklet] | None = None
    parolen: _Parolen | None = None
    resultat: Count | None = None
    kantone: list[_Canton] | None = None
    vorlage_beendet: bool | None = None


class _Proposals(CamelCase):
    vorlagen: list[_Proposal] | None


class _Results(CamelCase):
    schweiz: _Proposals | None


def _archive(name: str, content: bytes) -> Facts:
    facts: Facts = {}
    for entry in read_json(name, content, _Archive).geschaefte:
        if entry.titel:
            facts[entry.vorlagen_id, "entry"] = entry
        if entry.resultat and entry.resultat.may_be_final:
            facts[entry.vorlagen_id, "archived result"] = entry.resultat
    return facts


def _texts(name: str, content: bytes, languages: dict[str, str]) -> Facts:
    facts: Facts = defaultdict(list)
    for proposal in read_json(name, content, _Proposals).vorlagen or []:
        for booklet in proposal.erlaeuterungen or []:
            for given in booklet.kapitel or []:
                heading = " ".join((given.text or "").split())
                parts = [part.html for part in given.komponenten or [] if part.html]
                if parts:
                    topic = f"chapters {languages.get(heading.lower(), '')}"
                    chapters = facts[proposal.vorlagen_id, topic]
                    if (chapter := Chapter(title=heading, content=parts)) not in chapters:
                        chapters.append(chapter)
    return dict(facts)


def _recommendations(name: str, content: bytes) -> Facts:
    facts: Facts = {}
    for proposal in read_json(name, content, _Proposals).vorlagen or []:
        given = proposal.parolen or _Parolen()
        government = [entry for entry in given.rat or [] if entry.name.strip() == GOVERNMENT]
        for topic, entries in (("parties", given.ch or []), ("government", government)):
            stated = [
                Parole(name=entry.name.strip(), parole=label)
                for entry in entries
                if (label := (entry.parole or "").strip())
            ]
            if stated:
                facts[proposal.vorlagen_id, topic] = stated
    return facts


def _results(name: str, content: bytes) -> Facts:
    facts: Facts = {}
    country = read_json(name, content, _Results).schweiz
    for proposal in (country.vorlagen if country else None) or []:
        vote, cantons = proposal.vorlagen_id, proposal.kantone or []
        counted = [canton for canton in cantons if (canton.resultat or Count()).may_be_final]
        facts |= {(vote, f"{CANTON}{c.geo_levelnummer}"): c.resultat for c in counted}
        total = proposal.resultat or Count()
        if total.may_be_final:
            facts[vote, "result"] = total
        if len(counted) < len(cantons) or False in (
            proposal.vorlage_beendet,
            total.gebiet_ausgezaehlt,
        ):
            facts[vote, "counting"] = True
        elif cantons:
            facts[vote, "counted"] = True
    return facts


def facts_in(name: str, content: bytes, languages: dict[str, str]) -> Facts:
    """`languages` gives the language of each lower-case heading. Others get the empty one."""
    readers: dict[str, Callable[[str, bytes], Facts]] = {
        "0_0_archive.json": _archive,
        "Vorlagen.json": lambda name, content: _texts(name, content, languages),
        "Parolen.json": _recommendations,
        "Resultate.json": _results,
    }
    return readers[name.rpartition("/")[2]](name, content)
