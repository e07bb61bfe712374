"""The order of a collection, for a plan from any source."""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass

from urne import progress
from urne.collecting import checks, preview, watching
from urne.collecting.claims import claimed
from urne.ingest.collection import journal, ollama, runs
from urne.ingest.collection.asking import Interview, Shared
from urne.ingest.collection.history import History
from urne.ingest.collection.journal import Journal
from urne.ingest.collection.money import Budget, max_price, prices_of
from urne.ingest.collection.plan import Plan, Survey
from urne.ingest.collection.scheduling import Scheduler
from urne.output import printable
from urne.shared import UrneError
from urne.workspace import Workspace


@dataclass(frozen=True)
class Options:
    dry_run: bool
    skip_incomplete: bool
    max_cost: float | None
    concurrency: int | None
    timeout: float


@dataclass(frozen=True)
class Outcome:
    missing: int = 0
    was_interrupted: bool = False


def collect(workspace: Workspace, plan: Plan, options: Options, budget: Budget) -> Outcome:
    raw = workspace.raw
    with nullcontext() if options.dry_run else claimed(workspace, plan):
        history = History(raw)
        survey = plan.survey(history)
        checks.require_texts(plan, survey, skip_incomplete=options.skip_incomplete)
        names = _names(plan, history.names | runs.read(raw).names)
        if survey.pending:
            checks.warn_of_taken_names(raw, plan, names, history.instruments)

        is_capped = options.max_cost is not None
        if options.dry_run:
            preview.show(plan, survey, names, prices_of(plan.models, look_up=True))
            return Outcome()
        to_ask = [model for model in plan.models if survey.workloads[model.setup].pending]
        keys = {model.setup: model.endpoint.key() for model in to_ask}
        prices = prices_of(to_ask, look_up=is_capped)
        if is_capped:
            checks.require_prices(plan, survey, prices)

        runs.record(raw, _notes(plan, survey, names))
        checks.warn_of_penalties(plan, survey, names, history.requests)
        if not to_ask:
            progress.note(f"Nothing to ask: all {survey.planned:,} replies are in raw/.")
            return Outcome()

        file_name = f"{journal.new_name()}.jsonl"
        replies = Journal(raw / journal.REPLIES / file_name)
        failures = Journal(raw / journal.FAILURES / file_name)
        shared = Shared(replies, failures, budget, options.timeout)
        interviews = [
            Interview(
                model,
                plan.pending(model, history),
                name=names[model.setup],
                key=keys[model.setup],
                price=prices.get(model.setup),
                shared=shared,
                earlier_request=history.requests.get(model.setup),
                max_price=max_price(model, prices.get(model.setup)) if is_capped else None,
            )
            for model in to_ask
        ]
        return _send(interviews, shared, survey, options.concurrency)


def _names(plan: Plan, known: Mapping[str, str]) -> dict[str, str]:
    """By setup. A label stays until another is given."""
    names = dict(known)
    for model in plan.models:
        name = names[model.setup] = model.label or known.get(model.setup, model.id)
        if known.get(model.setup, name) != name:
            progress.note(f"{known[model.setup]} and its replies take the new name {name}.")
    return names


def _notes(plan: Plan, survey: Survey, names: Mapping[str, str]) -> runs.Notes:
    return runs.Notes(
        names={model.setup: names[model.setup] for model in plan.models},
        facts={names[model.setup]: model.facts for model in plan.models if model.facts},
        templates={block.template: block.template_text for block in plan.blocks},
        not_asked={
            ", ".join((*key, item)): cause
            for key, causes in survey.gaps.items()
            for item, cause in causes.items()
        },
    )


def _send(
    interviews: Sequence[Interview], shared: Shared, survey: Survey, concurrency: int | None
) -> Outcome:
    done_before = survey.planned - survey.pending
    progress.note(f"Sending {survey.pending:,} requests; {done_before:,} replies are in raw/ …")
    scheduler, started = Scheduler(interviews, concurrency), time.monotonic()
    try:
        with closing(shared.failures), closing(shared.replies):
            ran_out = watching.watch(scheduler, interviews, shared, total=survey.pending)
            if scheduler.error:
                raise scheduler.error
    except OSError as error:
        raise UrneError(
            f"cannot write the journal {shared.replies.path}: {error}\nNothing more was sent, and "
            "earlier replies are safe. Make room on the disk, then run this again."
        ) from error
    seconds = time.monotonic() - started

    for interview in interviews:
        _report(interview, survey.workloads[interview.model.setup].pending)
    received = sum(interview.tally.replies for interview in interviews)
    progress.note(
        f"Collected {received:,} replies in {seconds:.1f} s ({received / seconds:.1f} a second): "
        f"{watching.figures(interviews, shared)}."
    )
    if shared.failures.path.exists():
        progress.note(f"The failures are in {shared.failures.path}")
    return Outcome(survey.pending - received, was_interrupted=not ran_out)


def _report(interview: Interview, pending: int) -> None:
    tally = interview.tally
    lines = [f"{interview.name}: {tally.replies:,} of {pending:,}"]
    lines += [f"  {count:,} failed: {cause}" for cause, count in tally.causes.most_common()]
    if tally.replies < pending and tally.stopped_because:
        lines.append(f"  Stopped. {tally.stopped_because}.")
    if tally.replies and interview.route.lacks_native:
        lines.append(f"  {ollama.PENALTY_STAYS}")
    if tally.without_logprobs:
        lines.append(
            f"  {tally.without_logprobs:,} replies lack the log-probabilities that were asked "
            "for. Their text is kept, and their p_yes is NULL."
        )
    for line in lines:
        progress.detail(printable(line))
