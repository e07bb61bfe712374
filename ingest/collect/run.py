"""The order of a collection, for a plan from any source."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from pathlib import Path

from urne.ingest.collect import batch_requests, checks, preview, summary, watching
from urne.ingest.collect.asking import Requester, RunContext
from urne.ingest.collect.claims import claimed
from urne.ingest.collect.job import Job
from urne.ingest.collect.options import Options
from urne.ingest.collect.plan import Inventory, Plan
from urne.ingest.collect.scheduling import Scheduler
from urne.ingest.replies import journal, runs
from urne.ingest.replies.journal import Journal
from urne.ingest.store import Store
from urne.shared import UrneError, progress
from urne.shared.terminal import printable


@dataclass(frozen=True)
class Outcome:
    missing: int = 0
    was_interrupted: bool = False
    obstacles: tuple[str, ...] = ()
    """Why models were left unfinished, each with its remedy."""


def collect(
    store: Store,
    plan: Plan,
    options: Options,
    approve: Callable[[preview.Estimate], None] | None = None,
) -> Outcome:
    """`approve` sees the estimate if anything is to be sent, and raises to prevent it."""
    with nullcontext() if options.dry_run else claimed(store, plan):
        job = Job(plan, plan.history_in(store), options)
        checks.leave_out_withdrawn(job)
        checks.require_texts(job)
        checks.note_new_respondents(job)
        checks.note_earlier_replies(job)
        if job.to_ask:
            checks.warn_of_further_setups(job)
        if options.dry_run:
            preview.show(job)
            summary.before_run(store, job)
            return Outcome()

        checks.require_means(job)
        if approve and job.to_ask:
            approve(preview.estimate(job))
        runs.record(store.raw, options.run, job.notes())
        outcome = Outcome()
        if options.batch_out:
            batch_requests.write(store.raw, job, options.batch_out)
        elif job.to_ask:
            outcome = _ask(store.raw, job)
        else:
            progress.note(f"Nothing to ask: all {job.inventory.planned:,} replies are in raw/.")
    for model in plan.models:
        for caveat in job.providers[model.setup].caveats():
            progress.note(printable(f"{job.names[model.setup]}: {caveat}"))
    if not (outcome.was_interrupted or options.batch_out):
        summary.after_run(store, plan.folder, options.run, job)
    return outcome


def _ask(raw: Path, job: Job) -> Outcome:
    run, lock = job.options.run, threading.Lock()

    def remember(setup: str, adapted: runs.Adapted) -> None:
        with lock:
            runs.record(raw, run, runs.Notes(adapted={setup: adapted}))

    replies = Journal(raw / job.plan.folder / f"{run}.jsonl")
    failures = Journal(raw / journal.FAILURES / f"{run}.jsonl")
    context = RunContext(replies, failures, job.options, remember)
    requesters = [job.requester(model, job.pending(model), context) for model in job.to_ask]
    return _send(requesters, context, job.inventory)


def _send(requesters: Sequence[Requester], context: RunContext, inventory: Inventory) -> Outcome:
    done_before = inventory.planned - inventory.pending
    count = f"{'up to ' if inventory.waiting else ''}{inventory.pending:,}"
    held = f"; {done_before:,} replies are in raw/" if done_before else ""
    progress.note(f"Sending {count} requests{held} …")
    scheduler, started = Scheduler(requesters, context.options.concurrency), time.monotonic()
    try:
        with closing(context.failures), closing(context.replies):
            ran_out = watching.watch(scheduler, requesters, context, total=inventory.pending)
            if scheduler.error:
                raise scheduler.error
    except OSError as error:
        raise UrneError(
            f"cannot write the journal {context.replies.path}: {error}\nNothing more was sent, and "
            "earlier replies are safe. Make room on the disk, then run this again."
        ) from error
    seconds = time.monotonic() - started

    for requester in requesters:
        _report(requester, inventory.workloads[requester.model.setup].pending)
    received = sum(requester.tally.replies for requester in requesters)
    progress.note(
        f"Collected {received:,} replies in {seconds:.1f} s ({received / seconds:.1f} a second): "
        f"{watching.figures(requesters, context)}."
    )
    if any(requester.tally.failures for requester in requesters):
        progress.note(f"The failures are in {context.failures.path}")
    if not ran_out:
        progress.note(f"Run {context.options.run}: {received:,} replies added.")
    skipped = sum(requester.tally.skipped for requester in requesters)
    missing = inventory.pending - received - skipped
    if not ran_out:
        return Outcome(missing, was_interrupted=True)
    obstacles = (
        printable(f"{tally.obstacle}.")
        for requester in requesters
        if (tally := requester.tally).obstacle
        and tally.replies + tally.skipped < inventory.workloads[requester.model.setup].pending
    )
    return Outcome(missing, obstacles=tuple(dict.fromkeys(obstacles)))


def _report(requester: Requester, pending: int) -> None:
    tally, defaults = requester.tally, requester.defaults
    progress.detail(printable(f"{requester.name}: {tally.replies:,} of {pending:,}"))
    lines = [f"{change}." for change in defaults.changes()]
    lines += [f"{count:,} failed: {cause}" for cause, count in tally.causes.most_common()]
    if tally.replies + tally.skipped < pending and tally.stopped_because:
        lines.append(f"Stopped. {tally.stopped_because}.")
    for line in (*lines, *tally.remarks(defaults)):
        progress.detail(printable(f"  {line}"))
