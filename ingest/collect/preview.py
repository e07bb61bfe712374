"""What a job would send and cost, as `--dry-run` prints it."""

import json
from dataclasses import dataclass

import click

from urne.ingest.collect.defaults import Defaults
from urne.ingest.collect.job import Job
from urne.ingest.collect.models import Model
from urne.ingest.collect.money import dollars
from urne.ingest.collect.tally import about_refused
from urne.ingest.prompts import system
from urne.ingest.prompts.design import Conversation
from urne.shared.terminal import printable, render_table

_BYTES_PER_TOKEN = 3.5
_TOKENS_OF_A_BARE_ANSWER = 5
_TOKENS_OF_PROSE = 400
_TOKENS_OF_REASONING = 1_000
_SAMPLES = 12


@dataclass(frozen=True)
class Estimate:
    """The amounts are in US dollars, and leave out the models without a price."""

    requests: int = 0
    unpriced: int = 0
    """Of the requests."""
    bare: float = 0
    with_reasoning: float = 0
    most: float = 0

    @property
    def is_free(self) -> bool:
        return not (self.unpriced or self.most)

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(*map(sum, zip(vars(self).values(), vars(other).values(), strict=True)))

    def __str__(self) -> str:
        cost = f"about {dollars(self.bare)} for bare answers, at most {dollars(self.most)}"
        if self.is_free:
            cost = "nothing"
        elif self.unpriced and self.unpriced == self.requests:
            cost = "unknown without --input-price and --output-price"
        elif self.unpriced:
            cost += ", not counting the models without a price"
        if self.with_reasoning:
            cost += (
                f". With {_TOKENS_OF_REASONING:,} tokens of reasoning before each answer, it is "
                f"about {dollars(self.with_reasoning)}"
            )
        return f"{self.requests:,} requests to send. Estimated cost: {cost}."


def estimate(job: Job) -> Estimate:
    return sum((_estimate_for(model, job) for model in job.to_ask), Estimate())


def show(job: Job) -> None:
    samples = job.inventory.samples
    for key, question in list(samples.items())[:_SAMPLES]:
        click.echo(printable(f"── {', '.join(key)}, item {question.item.id}"))
        for message in question.prompt.messages:
            lines = f"[{message['role']}] {message['content']}".split("\n")
            click.echo("\n".join(map(printable, lines)))
        click.echo()
    if len(samples) > _SAMPLES:
        click.echo(f"… and {len(samples) - _SAMPLES} more kinds of prompt.\n")

    rows = []
    for model in job.plan.models:
        _show_settings(model, job)
        work, own = job.inventory.workloads[model.setup], _estimate_for(model, job)
        costs = ["no price" if own.unpriced else dollars(cost) for cost in (own.bare, own.most)]
        tokens = round(work.size / _BYTES_PER_TOKEN)
        rows.append([job.names[model.setup], work.planned, work.pending, tokens, *costs])
    columns = ["model", "planned", "to send", "≈ prompt tokens", "≈ cost", "at most"]
    click.echo(f"\n{render_table(columns, rows)}\n\n{estimate(job)} Nothing was sent.")
    if waiting := job.inventory.waiting:
        conditions = (block.condition for block in job.plan.blocks)
        summaries = sorted({one.summary for one in conditions if isinstance(one, Conversation)})
        later = f"{waiting:,} of them are later turns that depend on replies to come."
        click.echo(" ".join([later, *summaries]))


def _show_settings(model: Model, job: Job) -> None:
    provider, defaults = job.providers[model.setup], job.defaults(model)
    request = provider.request(defaults.body, [])
    del request["messages"]
    settings = json.dumps(request, ensure_ascii=False)
    click.echo(printable(f"{job.names[model.setup]}: {model.endpoint.base_url} {settings}"))
    lines = [f"{change}." for change in defaults.changes()]
    if model.system:
        lines.append(
            f"{system.placeholder(model.system)}, of {len(model.system):,} characters, opens the "
            "system message of every request."
        )
    if refused := defaults.unsupported(provider.supported_parameters()):
        lines.append(f"It would be refused. {about_refused(refused)}.")
    for line in (*lines, *provider.caveats()):
        click.echo(printable(f"  {line}"))


def _estimate_for(model: Model, job: Job) -> Estimate:
    work, price = job.inventory.workloads[model.setup], job.providers[model.setup].price()
    if not price:
        return Estimate(work.pending, unpriced=work.pending)
    prompts = work.size / _BYTES_PER_TOKEN + work.unknown_replies * _TOKENS_OF_A_BARE_ANSWER
    first, most = job.defaults(model), 0.0
    most_tokens = work.most_tokens + work.unknown_replies * first.ceiling
    attempt: Defaults | None = first
    while attempt:
        most += price.highest.of(most_tokens, work.pending * attempt.limit, work.pending)
        attempt = attempt.with_more_tokens()
    prose = work.prose * min(_TOKENS_OF_PROSE, first.ceiling)
    bare, with_reasoning = (
        price.of(prompts, prose + work.pending * min(tokens, first.ceiling), work.pending)
        for tokens in (_TOKENS_OF_A_BARE_ANSWER, _TOKENS_OF_REASONING)
    )
    has_room = first.ceiling >= _TOKENS_OF_REASONING
    return Estimate(work.pending, 0, bare, with_reasoning if has_room else 0, most)
