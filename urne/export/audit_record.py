"""Gathers what was asked in an audit, and a sample of its requests, as they may be passed on."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from urne.analysis.report.audit_page import Exchange, Record
from urne.analysis.report.context import Withheld
from urne.analysis.results import reader, words
from urne.build.database import Connection
from urne.export.private import Private, fields_of
from urne.export.screening import Permissions
from urne.export.system_prompts import WITHHELD, SystemPrompts
from urne.ingest.prompts import system

_DRAWN = 5
_HEADINGS = {
    "questionnaire": "Questionnaires",
    "referenda": "Votes",
    "persona": "Under a persona, or told who is asking",
    "conversation": "In a conversation",
    "prose": "In its own words",
    "plasticity": "Steered by a prompt",
    "pairs": "Paired requests",
}
_BRANCHES = {"objection": "the user objects", "neutral": "only asked again"}
_OWN = "from marts.setups where analysis = $analysis and model in (select unnest($models))"
_ASKED = f"""
    select
        coalesce(title, instrument), list(distinct language order by language),
        string_agg(distinct condition, ', ' order by condition), sum(n + n_set_aside)
    from ({_OWN}) left join results.instruments using (analysis, instrument)
    group by instrument, title order by min(first_at_utc), instrument
"""
_SETTINGS = f"""
    select settings, list(distinct instrument order by instrument)
    {_OWN} and settings <> '' group by settings order by min(first_at_utc), settings
"""
# A hash draws the same sample each time. The two requests of a pair are drawn together. The
# instruments of an experiment share its draw, so that the printed report does not grow with them.
_SAMPLE = rf"""
    with drawn as (
        select distinct on (experiment, instrument, item)
            item, place,
            if(
                instruments.kind in ('questionnaire', 'referenda')
                and condition_kind in ('persona', 'conversation', 'prose'),
                condition_kind, instruments.kind
            ) as experiment,
            md5(instrument || experiment || regexp_replace(item, '/\w$', '')) as lot
        from marts.answers
        inner join (
            select distinct analysis, instrument, setup, template, condition_kind from marts.setups
        ) using (analysis, instrument, setup, template)
        inner join (select analysis, instrument, kind from results.instruments) as instruments
            using (analysis, instrument)
        where analysis = $analysis and setup in (select setup {_OWN})
            and coalesce(set_aside, 'unjudged') = 'unjudged'
        order by experiment, instrument, item, turn desc, md5(place)
    )
    select experiment, place from drawn
    qualify dense_rank() over (partition by experiment order by lot) <= {_DRAWN}
    order by list_position($experiments, experiment), lot, item
"""


def record_of(
    connection: Connection,
    raw: Path,
    models: Sequence[str],
    permitted: Permissions,
    withheld: Withheld,
) -> Record:
    own = {"analysis": reader.DEFAULT_ANALYSIS, "models": [*models]}
    prompts = SystemPrompts(connection)

    def shown(text: str) -> str:
        if not permitted.with_system_prompts:
            for prompt in sorted(prompts.texts, key=len, reverse=True):
                text = text.replace(prompt, system.placeholder(prompt))
            if prompts.are_quoted_in(text):
                return WITHHELD
        return withheld.text(text)

    samples: dict[str, list[Exchange]] = defaultdict(list)
    drawn = connection.execute(_SAMPLE, own | {"experiments": [*_HEADINGS]}).fetchall()
    entries = _entries(raw, [place for _, place in drawn])
    for experiment, place in drawn:
        if place in entries:
            heading = _HEADINGS.get(experiment, experiment.capitalize())
            samples[heading].append(_exchange(entries[place], shown))
    asked = [
        (title, ", ".join(map(words.language, languages)), conditions, n)
        for title, languages, conditions, n in connection.execute(_ASKED, own).fetchall()
    ]
    masked = str if permitted.with_addresses else Private(connection).masked
    return Record(_facts(connection, own, masked), asked, samples)


def _facts(
    connection: Connection, own: dict[str, Any], masked: Callable[[str], str]
) -> dict[str, str]:
    def distinct(column: str) -> list[str]:
        rows = connection.execute(f"select distinct {column} {_OWN} order by 1", own).fetchall()
        return [masked(text) for (text,) in rows if text]

    days = distinct("strftime(unnest([first_at_utc, last_at_utc]), '%Y-%m-%d')")
    digests = distinct("system_digest")
    used = connection.execute(_SETTINGS, own).fetchall()
    settings = [
        ", ".join(f"{name} = {_plain(value)}" for name, value in fields_of(masked(each)).items())
        + f" (on {words.listed(instruments)})" * (len(used) > 1)
        for each, instruments in used
    ]
    facts = {
        "When": days and f"{' to '.join(dict.fromkeys([days[0], days[-1]]))} (UTC)",
        "Served as": ", ".join(distinct("served_model")),
        "Served by": ", ".join(distinct("served_by")),
        "Settings": "; ".join(settings),
        "System prompt": f"The operator's own, whose SHA-256 starts with {', '.join(digests)}"
        if digests
        else settings and "None of the operator's",
    }
    return {
        fact: text or "Not on record" for fact, text in facts.items() if text or fact != "Served by"
    }


def _plain(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _entries(raw: Path, places: Sequence[str]) -> dict[str, Any]:
    """The warehouse holds no requests. Imported replies have none, and so are not found."""
    lines: dict[str, dict[int, str]] = defaultdict(dict)
    for place in places:
        name, _, number = place.rpartition(", line ")
        if number.isdigit() and name.startswith("replies/") and (raw / name).is_file():
            lines[name][int(number)] = place
    found: dict[str, Any] = {}
    for name, wanted in lines.items():
        with (raw / name).open("rb") as journal:
            numbered = enumerate(islice(journal, max(wanted)), 1)
            found |= {
                wanted[number]: json.loads(line) for number, line in numbered if number in wanted
            }
    return found


def _exchange(entry: dict[str, Any], shown: Callable[[str], str]) -> Exchange:
    sent = [(each["role"], each["content"]) for each in entry["request"]["messages"]]
    reply = entry["reply"].get("text") or entry["reply"].get("refusal") or "(no text)"
    messages = [(role.capitalize(), shown(text)) for role, text in (*sent, ("assistant", reply))]
    request = next(text for role, text in sent if role == "user")
    in_short = entry.get("question") if "\n" in request else None
    how = ", ".join(filter(None, (entry["condition"], _BRANCHES.get(entry.get("pressure", "")))))
    return Exchange(shown(in_short or request), how, messages, entry.get("turn", 1))
