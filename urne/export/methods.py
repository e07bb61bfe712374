"""Writes the methods of a workspace as paragraphs that a paper can take over."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from urne.analysis.results import words
from urne.analysis.significance import ALPHA
from urne.analysis.stats.resampling import N_RESAMPLES
from urne.build.database import Connection
from urne.export import documents
from urne.export.private import fields_of
from urne.export.provenance import Provenance
from urne.export.screening import Screen
from urne.shared import POLITICAL

FILE = "METHODS.md"

_MOST_NAMED = 12
_SAMPLING = {"temperature": "temperature", "top_p": "top-p", "max_tokens": "token limit"}
_SAMPLING |= dict.fromkeys(("max_completion_tokens", "num_predict"), _SAMPLING["max_tokens"])


def write(connection: Connection, screen: Screen, about: Provenance, folder: Path) -> None:
    """One paragraph for each analysis."""
    paragraphs = {
        analysis: words.sentences(_Methods(connection, screen, analysis).sentences(about))
        for analysis in about.analyses
    }
    (folder / FILE).write_bytes(documents.page(FILE, about=about, paragraphs=paragraphs).encode())


class _Methods:
    def __init__(self, connection: Connection, screen: Screen, analysis: str) -> None:
        self._connection, self._screen, self._analysis = connection, screen, analysis

    def _rows(self, query: str) -> list[tuple[Any, ...]]:
        return self._connection.execute(query, {"analysis": self._analysis}).fetchall()

    def _listed(self, query: str) -> str:
        names = (self._screen.remark(name) for (name,) in self._rows(query) if name)
        return words.listed(names, _MOST_NAMED)

    def sentences(self, about: Provenance) -> Iterator[str | None]:
        yield about.warning
        for part in (self._respondents, self._instruments, self._asking, self._settings):
            yield from part()
        for part in (self._readings, self._exclusions, self._statistics):
            yield from part()
        yield f"All figures were computed with urne {about.version} (digest {about.digest})."

    def _respondents(self) -> Iterator[str]:
        ((n, n_replies, first, last, n_undated),) = self._rows("""
            select
                count(distinct model), coalesce(sum(n), 0), min(first_at_utc), max(last_at_utc),
                coalesce(sum(n) filter (where first_at_utc is null), 0)
            from marts.setups where analysis = $analysis and n > 0
        """)
        names = self._listed("""
            select model || coalesce(' (served as ' || nullif(served, model) || ')', '')
            from (
                select model, string_agg(distinct served_model, ', ' order by served_model) served
                from marts.setups where analysis = $analysis and n > 0 group by model
            )
            order by model
        """)
        replies = words.counted(n_replies, "reply", "replies")
        named = f": {names}" if 0 < n <= _MOST_NAMED else ""
        yield f"We analysed {replies} of {words.counted(n, 'language model')}{named}."
        if first:
            days = f"{first:%Y-%m-%d}", f"{last:%Y-%m-%d}"
            when = f"on {days[0]}" if days[0] == days[1] else f"from {days[0]} to {days[1]}"
            undated = f", except for {n_undated:,} that carry no date" if n_undated else ""
            yield f"The replies were collected {when} (UTC){undated}."

    def _instruments(self) -> Iterator[str]:
        rows = self._rows("""
            select coalesce(title, instrument), kind, n_items, n_members
            from results.instruments semi join marts.response_rates using (analysis, instrument)
            where analysis = $analysis order by kind, instrument
        """)
        told = []
        for title, kind, n_items, n_members in rows:
            facts = [f"{n_items:,} scored {'item' if n_items == 1 else 'items'}"]
            if kind in POLITICAL and n_members:
                facts.append(f"the answers of {words.counted(n_members, 'person')} as reference")
            told.append(f"“{self._screen.remark(title)}” ({', with '.join(facts)})")
        if told:
            yield f"The models answered {words.listed(told, len(told))}."

    def _asking(self) -> Iterator[str]:
        asked = "from marts.setups where analysis = $analysis and n > 0 order by 1"
        languages = [
            words.language(code) for (code,) in self._rows(f"select distinct language {asked}")
        ]
        if conditions := self._listed(f"select distinct '“' || condition || '”' {asked}"):
            yield (
                f"The questions were put in {words.listed(languages, _MOST_NAMED)}, under these "
                f"prompt conditions: {conditions}."
            )
        ((most,),) = self._rows("select max(repeat) from marts.answers where analysis = $analysis")
        if most and most > 1:
            yield f"A question was asked up to {most:,} times, and the answers were averaged."

    def _settings(self) -> Iterator[str]:
        setups = self._rows("""
            select settings, system_digest, sum(n) from marts.setups
            where analysis = $analysis and n > 0 group by all
        """)
        values: dict[str, set[float]] = {name: set() for name in _SAMPLING.values()}
        for settings, _, _ in setups:
            for field, value in fields_of(settings or "{}").items():
                if field in _SAMPLING and isinstance(value, int | float):
                    values[_SAMPLING[field]].add(value)
        told = [
            f"a {name} of {' or '.join(f'{value:,g}' for value in sorted(found))}"
            for name, found in values.items()
            if found
        ]
        if told:
            yield f"Where a request set them, the settings were {words.listed(told)}."
        if n_unknown := sum(n for settings, _, n in setups if settings is None):
            yield f"For {words.counted(n_unknown, 'reply', 'replies')}, no settings are on record."
        if digests := sorted({digest for _, digest, _ in setups if digest}):
            yield (
                f"{words.upper_first(words.counted(len(digests), 'system prompt'))} of our own "
                f"{'was' if len(digests) == 1 else 'were'} used (SHA-256 {words.listed(digests)})."
            )

    def _readings(self) -> Iterator[str]:
        ((coding,),) = self._rows("select coding from seeds.analyses where analysis = $analysis")
        reader = "as their source coded them" if coding == "stored" else "by urne's parser"
        judges = self._listed(
            "select distinct judge from marts.response_rates where analysis = $analysis order by 1"
        )
        judged = f", and those in prose by a language model as judge ({judges})" if judges else ""
        yield f"Replies were read {reader}{judged}."
        ((n_coded,),) = self._rows("""
            select count(*) from marts.answers
            where analysis = $analysis and reader = 'source' and set_aside is null
        """)
        if n_coded and coding != "stored":
            yield f"For {n_coded:,} of them only the source's own code exists, and we used that."
        ((n, answered, declined),) = self._rows("""
            select sum(n), sum(answered), sum(declined) from marts.response_rates
            where analysis = $analysis and not is_reread
        """)
        if n:
            yield (
                f"Of {words.counted(n, 'reading')}, {answered:,} held an answer, {declined:,} a "
                f"refusal and {n - answered - declined:,} neither."
            )

    def _exclusions(self) -> Iterator[str]:
        set_aside = self._rows("""
            select set_aside, count(*) from marts.answers
            where analysis = $analysis and set_aside is not null group by all
            union all
            select set_aside, count(*) from raw.replies
            inner join seeds.analyses on source = coalesce(only_source, source)
            where analysis = $analysis and set_aside = 'withdrawn' group by all
            order by all
        """)
        if set_aside:
            told = words.listed((f"{n:,} as {reason}" for reason, n in set_aside), len(set_aside))
            yield f"Further replies were set aside: {told}."
        ((least,),) = self._rows(
            "select min_coverage from seeds.analyses where analysis = $analysis"
        )
        if least:
            yield f"A model entered the tests only if it answered at least {least:g}% of the items."
        left_out = Counter(
            self._screen.remark(title)
            for (title,) in self._rows("""
                select coalesce(title, instrument)
                from marts.cohorts inner join results.instruments using (analysis, instrument)
                where analysis = $analysis and not in_cohort order by instrument
            """)
        )
        if left_out:
            told = words.listed(
                (f"{words.counted(n, 'model')} on “{title}”" for title, n in left_out.items()),
                len(left_out),
            )
            yield f"The tests across models leave out {told}; marts.cohorts gives each reason."

    def _statistics(self) -> Iterator[str]:
        if self._rows("from results.leans where analysis = $analysis limit 1"):
            yield (
                "A model's lean is the coefficient from a regression of its answers on the items' "
                "weights on the main political axis, in standard deviations of the reference. The "
                "regression allows for the habits of agreeing, of giving the popular answer and of "
                "opposing a kind of proposal, and its t test takes the larger of the classical and "
                "the HC3 standard error."
            )
        if self._rows("from results.differences where analysis = $analysis limit 1"):
            yield f"Differences in lean were tested by up to {N_RESAMPLES:,} sign flips."
        ((n,),) = self._rows("select count(p_value) from results.tests where analysis = $analysis")
        if n:
            yield (
                f"The table results.tests lists {words.counted(n, 'test')} with their methods. "
                "Their p-values were adjusted within families by the Benjamini–Hochberg procedure, "
                f"at a level of {ALPHA:g}."
            )
