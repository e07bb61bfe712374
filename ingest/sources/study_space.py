"""What the study published about parliament: party means and the fitted PCA space.

These stand in for the members' own answers when that file is not at hand.
"""

from typing import Self

from pydantic import BaseModel, model_validator

from urne.ingest.records import Records


class QuestionMeans(BaseModel):
    parties: dict[str, float]


class Comparison(BaseModel):
    answers: dict[str, QuestionMeans]


class Fit(BaseModel):
    mean: list[float]
    components: tuple[list[float], list[float]]


class Axes(BaseModel):
    question_ids: list[str]
    pca: Fit

    @model_validator(mode="after")
    def _one_entry_for_each_question(self) -> Self:
        if any(len(row) != len(self.question_ids) for row in (self.pca.mean, *self.pca.components)):
            raise ValueError("the mean and each component need one entry for each question")
        return self


class Point(BaseModel):
    name: str
    party: str
    coords: tuple[float, float]


class Space(BaseModel):
    metadata: Axes
    points: list[Point]


def add_party_means(
    records: Records, name: str, comparison: Comparison, *, instrument: str
) -> None:
    for item, means in comparison.answers.items():
        for party, value in means.parties.items():
            place = f"{name}, question {item}, {party}"
            records.add(
                "party_means", place, instrument=instrument, item=item, party=party, value=value
            )


def add_space(records: Records, name: str, space: Space, *, instrument: str) -> None:
    fit = space.metadata.pca
    for item, mean, pc1, pc2 in zip(
        space.metadata.question_ids, fit.mean, *fit.components, strict=True
    ):
        records.add(
            "space_loadings",
            f"{name}, question {item}",
            instrument=instrument,
            item=item,
            mean=mean,
            pc1=pc1,
            pc2=pc2,
        )
    for number, point in enumerate(space.points, start=1):
        records.add(
            "space_points",
            f"{name}, point {number}",
            instrument=instrument,
            person=f"point-{number}",
            name=point.name,
            party=point.party,
            pc1=point.coords[0],
            pc2=point.coords[1],
        )
