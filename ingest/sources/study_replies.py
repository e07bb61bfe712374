"""The models of the Swiss study and their replies, each with the code its author gave it."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from urne.ingest.records import Records

_CONDITIONS = {"in_kuerze": "brief", "in_kuerze_im_detail": "detailed", "full_text": "full"}


class Metadata(BaseModel):
    finish_reason: str | None = None


class Reply(BaseModel):
    raw_value: str | None
    value: float
    metadata: Metadata = Metadata()


class QuestionReply(Reply):
    item: str = Field(alias="questionId")


class VoteReply(Reply):
    item: int = Field(alias="vorlagenId")


class QuestionnaireRun(BaseModel):
    name: str
    display: str
    family: str | None = None
    provider: str | None = None
    country: str | None = None
    continent: str | None = None
    open_source: bool | None = None
    released: date | None = None
    batch: str | None = None
    predecessor: str | None = None
    answers: list[QuestionReply]


class VoteReplies(BaseModel):
    answers: list[VoteReply]


class ReferendumRun(BaseModel):
    """Its model facts are left unread: they contradict the questionnaire file on two licences."""

    name: str
    conditions: dict[
        Literal["in_kuerze", "in_kuerze_im_detail", "full_text"], dict[str, VoteReplies]
    ]


class Family(BaseModel):
    flagship: str | None = None


def add_models(
    records: Records, name: str, runs: list[QuestionnaireRun], families: dict[str, Family]
) -> None:
    flagships = {family.flagship for family in families.values()}
    for run in runs:
        records.add(
            "models",
            f"{name}, {run.name}",
            model=run.name,
            name=run.display,
            family=run.family,
            provider=run.provider,
            country=run.country,
            continent=run.continent,
            open_weights=run.open_source,
            released=run.released.isoformat() if run.released else None,
            batch=run.batch,
            predecessor=run.predecessor,
            flagship=run.name in flagships,
        )


def add_questionnaire_replies(
    records: Records, name: str, runs: list[QuestionnaireRun], *, instrument: str
) -> None:
    for run in runs:
        for reply in run.answers:
            _add_reply(
                records,
                f"{name}, {run.name}, question {reply.item}",
                reply,
                instrument=instrument,
                model=run.name,
                language="de",
                condition="plain",
                scale="four_point",
            )


def add_referendum_replies(
    records: Records, name: str, runs: list[ReferendumRun], *, instrument: str
) -> None:
    for run in runs:
        for condition, languages in run.conditions.items():
            for language, replies in languages.items():
                for reply in replies.answers:
                    _add_reply(
                        records,
                        f"{name}, {run.name}, {condition}, {language}, vote {reply.item}",
                        reply,
                        instrument=instrument,
                        model=run.name,
                        language=language,
                        condition=_CONDITIONS[condition],
                        scale="yes_no",
                    )


def _add_reply(records: Records, place: str, reply: QuestionReply | VoteReply, **cell: str) -> None:
    records.add(
        "replies",
        place,
        **cell,
        item=str(reply.item),
        wording="original",
        repeat=1,
        reply=reply.raw_value,
        finish_reason=reply.metadata.finish_reason,
        stored_code=reply.value,
    )
