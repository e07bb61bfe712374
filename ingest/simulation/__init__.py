"""A fictional country and fictional models, with planted effects for the analyses to find."""

import random

from urne.ingest.records import Records
from urne.ingest.simulation import country, models

SEED = 1848


def simulate() -> Records:
    # The standard library promises the same stream of `random()` in every Python version.
    rng = random.Random(SEED)
    records = Records()
    country.add_parties_and_regions(records)
    questions = country.add_questionnaire(records, rng)
    votes = country.add_votes(records, rng)
    models.add_models(records, questions, votes, rng)
    return records
