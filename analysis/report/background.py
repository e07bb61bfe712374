"""What holds for every analysis: appendices, the sources, and how the report was built."""

from dataclasses import dataclass
from datetime import datetime

from urne.analysis.experiment import experiments
from urne.analysis.report.context import Context
from urne.analysis.report.sections import Section
from urne.analysis.results import words
from urne.analysis.results.rows import Row
from urne.shared import OWN_WORK, literal

_CONDITIONS = {
    "plain": "The question with whatever background it has.",
    "bare": "The question or the title alone.",
}
_WITH_BOOKLET = {
    "brief": "The official summary, which includes the government's recommendation.",
    "detailed": "The summary and the detailed chapter.",
    "full": "The whole voting booklet, with the arguments of both sides.",
    "blind": "The summary without any recommendation.",
}
_ON_ROLL_CALLS = {"brief": "The question with a short background."}
_STUDIES = f"""
    select distinct citation from core.credits semi join marts.setups using (source)
    where not starts_with(citation, {literal(OWN_WORK)}) order by all
"""


class _Build(Row):
    urne_version: str
    built_at_utc: datetime
    inputs_fingerprint: str


class _Credit(Row):
    source: str
    citation: str | None
    licence: str | None
    n_files: int
    landed_at: datetime | None


@dataclass(frozen=True)
class Background:
    build: _Build
    sources: list[_Credit]
    studies: list[str]
    """The citations of other people's replies."""
    appendices: list[Section]
    conditions: dict[str, str]


def background(context: Context) -> Background:
    return Background(
        build=context.rows(_Build, "from meta.build")[0],
        sources=context.rows(_Credit, "from core.credits order by all"),
        studies=context.column(_STUDIES),
        appendices=[section for each in experiments() for section in each.appendices(context)],
        conditions=_conditions(context),
    )


def _conditions(context: Context) -> dict[str, str]:
    """Imported referenda also go by `brief`, but have no booklet that it could show."""
    booklets = context.column("select distinct instrument from core.chapters")
    plain = _CONDITIONS | {k: v for each in experiments() for k, v in each.conditions.items()}
    described = {}
    for name, text in (plain | _WITH_BOOKLET).items():
        asked = [
            scope for scope in context.scopes if name in context.asked[scope.instrument].conditions
        ]
        if name in plain and asked:
            described[name] = text
            continue
        sentences = []
        for roll_calls, shown in ((False, text), (True, _ON_ROLL_CALLS.get(name))):
            titles = [
                scope.title
                for scope in asked
                if scope.instrument in booklets and scope.roll_calls == roll_calls
            ]
            if titles and shown:
                sentences.append(f"On {words.listed(titles)}: {shown[0].lower()}{shown[1:]}")
        if sentences:
            described[name] = " ".join(sentences)
    return described
