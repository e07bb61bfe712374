"""Where models stand in a questionnaire's space: the map, and drift along its first axis."""

from collections.abc import Callable

import numpy as np

from urne.analysis.figures import lettering, symbols
from urne.analysis.figures.lettering import LEADING, number
from urne.analysis.figures.phrases import counted, model_names, p_value, with_interval
from urne.analysis.figures.placement import column_order, free_box
from urne.analysis.figures.rows import Line, Mark, dot_chart
from urne.analysis.figures.scales import Y_AXIS_ROOM, Scale, extent, x_axis, y_axis
from urne.analysis.figures.scope import Kind, Row, Scope, Words, sql
from urne.analysis.figures.sheet import MARGIN, Box, Point, Sheet
from urne.analysis.figures.symbols import FAINT, INK, MUTED, PAPER, Symbol

_NAME_SIZE, _NAME_ROOM, _LEADER_ROOM = 7.0, 105.0, 14.0
_MAP_WIDTH, _MIN_HEIGHT, _MAX_HEIGHT = 290.0, 190.0, 330.0

_NAMED = symbols.MODEL._replace(size=4)
_UNNAMED = Symbol("D", "#777777", "none", size=2.8)
_CENTRE = Symbol("+", size=10)


def axis_title(scope: Scope, axis: str) -> str:
    facts = scope.axes[axis]
    share = facts.explained_variance
    return axis.upper() + ("" if share is None else f" ({number(share)}% of variance)")


def _map_query(scope: Scope) -> str:
    return sql(
        """
        select kind, party, model, models.name, kind = 'model' and {featured} as is_named, pc1, pc2
        from results.positions
        left join marts.models
            on kind = 'model' and respondent = model and positions.analysis = models.analysis
        where {positions} and pc1 + pc2 is not null
        union all
        select 'centre', null, null, null, false, pc1, pc2
        from results.centroids
        where {ours} and kind = 'reference' and pc1 + pc2 is not null
        order by all
        """,
        featured=scope.featured,
        positions=scope.ours("positions"),
        ours=scope.ours(),
    )


def _map(sheet: Sheet, scope: Scope, rows: list[Row]) -> Words:
    parties = symbols.of_parties(scope.parties, rows)
    models, people, centroids, centre = (
        [row for row in rows if row.kind == kind]
        for kind in ("model", "politician", "party", "centre")
    )
    named = [row for row in models if row.is_named]
    unnamed = [row for row in models if not row.is_named]
    names = model_names(models)
    labels = [lettering.wrap(names[row.model], _NAME_ROOM, _NAME_SIZE) for row in named]
    column = max(lettering.width(line, _NAME_SIZE) for lines in labels for line in lines)
    step = max(map(len, labels)) * _NAME_SIZE * LEADING + 1.5
    left = MARGIN + Y_AXIS_ROOM - 4
    sheet.width = max(sheet.width, left + _MAP_WIDTH + _LEADER_ROOM + column + MARGIN)

    reference = "politicians" if people else "parties"
    key = [*parties.items(), ("Named model" if unnamed else "Model", _NAMED)]
    key += [("Other model", _UNNAMED)] * bool(unnamed)
    key += [(f"Centre of the {reference}", _CENTRE._replace(size=7))] * bool(centre)
    sheet.legend(key)
    top = sheet.y
    x, y = _equal_scales(rows, left, sheet.right - column - _LEADER_ROOM, top, len(named) * step)

    def at(row: Row) -> Point:
        return x(row.pc1), y(row.pc2)

    y_axis(sheet, y, x, axis_title(scope, "pc2"))
    sides = ", left to right" if scope.axes["pc1"].left_is_negative else ""
    below = x_axis(sheet, x, [(y.end, y.start)], axis_title(scope, "pc1") + sides)
    for party in [*parties, None]:
        symbol = parties[party] if party is not None else Symbol(colour=FAINT)
        own = (at(row) for row in people if row.party == party)
        sheet.points(own, symbol._replace(size=3.2, opacity=0.5))
    sheet.points(map(at, unnamed), _UNNAMED)
    for row in centroids:
        sheet.points([at(row)], parties[row.party]._replace(size=8.5), edge=INK)
    sheet.points(map(at, centre), _CENTRE)
    sheet.points(map(at, named), _NAMED, edge=PAPER)

    height = max(y.start - y.end, len(named) * step)
    middle = float(np.mean([at(row)[1] for row in named]))
    first = min(max(middle - len(named) * step / 2, top), top + height - len(named) * step)
    slots = [(x.end + _LEADER_ROOM - 2, first + (n + 0.5) * step) for n in range(len(named))]
    leaders = []
    for index, slot in zip(column_order([*map(at, named)], slots), slots, strict=True):
        sheet.text(slot[0] + 2, slot[1], labels[index], size=_NAME_SIZE)
        leaders.append((at(named[index]), slot))
    sheet.lines(leaders, FAINT, 0.3)
    _label_parties(sheet, rows, at, leaders, (x.start + 2, y.end, x.end, y.start - 2))
    sheet.y = max(below, top + height + 4)
    if people:
        sheet.paragraph("Small symbols are politicians, and large ones their party's centre.")

    among = counted(len(people), "politician") if people else "the parties"
    nearest = _nearest(models, centroids)
    which = " Flagships and any models added since are named." if unnamed else ""
    return Words(
        f"{counted(len(models), 'model')} (diamonds) among {among}, on the first two principal "
        f"components of the {reference}' answers. Both axes have the same scale, and a question "
        f"that a model skipped is filled in.{which}",
        f"Scatter plot of models and {reference}.{nearest}",
    )


def _equal_scales(
    rows: list[Row], left: float, right: float, top: float, wanted: float
) -> tuple[Scale, Scale]:
    """A distance on the map means the same in every direction."""
    across, up = extent(row.pc1 for row in rows), extent(row.pc2 for row in rows)
    unit = min((right - left) / (across[1] - across[0]), _MAX_HEIGHT / (up[1] - up[0]))
    height = max(unit * (up[1] - up[0]), _MIN_HEIGHT, min(wanted, _MAX_HEIGHT))
    half_x, half_y = (right - left) / unit / 2, height / unit / 2
    return (
        Scale(sum(across) / 2 - half_x, sum(across) / 2 + half_x, left, right),
        Scale(sum(up) / 2 - half_y, sum(up) / 2 + half_y, top + height, top),
    )


def _label_parties(
    sheet: Sheet,
    rows: list[Row],
    at: Callable[[Row], Point],
    leaders: list[tuple[Point, Point]],
    frame: Box,
) -> None:
    """A party with no room nearby is left to the legend."""
    points = [*map(at, rows), *(p for a, b in leaders for p in np.linspace(a, b, 40))]
    large = [at(row) for row in rows if row.kind in ("party", "centre")]
    taken = [(x - 3, y - 3, x + 3, y + 3) for x, y in large]
    for row in rows:
        if row.kind != "party":
            continue
        x, y = at(row)
        size = lettering.width(row.party), lettering.SIZE
        if box := free_box((x, y), size, frame, points, taken):
            sheet.text(box[0], (box[1] + box[3]) / 2, row.party)
            end = min(max(x, box[0] - 1), box[2] + 1), min(max(y, box[1] - 1), box[3] + 1)
            sheet.lines([[(x, y), end]], MUTED, 0.5)
            taken.append(box)
            points += [*np.linspace((x, y), end, 8)]


def _nearest(models: list[Row], centroids: list[Row]) -> str:
    if not centroids:
        return ""
    x, y = np.mean([(row.pc1, row.pc2) for row in models], axis=0)
    party = min(centroids, key=lambda row: np.hypot(row.pc1 - x, row.pc2 - y)).party
    return f" The party nearest to the models' centre is {party}."


def _drift_query(scope: Scope) -> str:
    return sql(
        """
        select pairs.model, newer.name, pairs.predecessor, older.name as predecessor_name,
            pc1_shift, ci_low, ci_high
        from results.drift_pairs as pairs
        inner join marts.models as newer using (analysis, model)
        inner join marts.models as older
            on older.analysis = pairs.analysis and older.model = pairs.predecessor
        where {ours} and pc1_shift is not null
        order by pc1_shift, pairs.model
        """,
        ours=scope.ours("pairs"),
    )


def _drift(sheet: Sheet, scope: Scope, rows: list[Row]) -> Words:
    older = [Row(model=row.predecessor, name=row.predecessor_name) for row in rows]
    names = model_names([*rows, *older])
    lines = [
        Line(
            f"{names[row.predecessor]} → {names[row.model]}",
            [Mark(row.pc1_shift, symbols.MODEL, row.ci_low, row.ci_high)],
            [with_interval(row.pc1_shift, row.ci_low, row.ci_high)],
        )
        for row in rows
    ]
    sides = " (negative is to the left)" if scope.axes["pc1"].left_is_negative else ""
    dot_chart(sheet, lines, f"Move on PC1{sides}", reference=0, note_title="Move [95% interval]")
    rose, fell = sum(row.pc1_shift > 0 for row in rows), sum(row.pc1_shift < 0 for row in rows)
    test = scope.test("drift")
    return Words(
        "How far each model stands from its predecessor on the map's first axis. Lines are 95% "
        "intervals over questions."
        + (f" A sign test of a common direction gives {p_value(test.p_value)}." if test else ""),
        f"Dot chart of {counted(len(rows), 'pair')} of models: {rose} rose on the first axis and "
        f"{fell} fell{sides}.",
    )


MAP = Kind(
    "map",
    "questionnaire",
    "Models on the political map",
    "questionnaire",
    "Collect a model's answers to most of a questionnaire that politicians, or at least three "
    "parties, have answered.",
    _map_query,
    _map,
    lambda rows: any(row.is_named for row in rows),
)
DRIFT = Kind(
    "drift",
    "questionnaire",
    "Drift from one version to the next",
    "questionnaire",
    "Collect answers to a questionnaire from a model and from the one named as its predecessor.",
    _drift_query,
    _drift,
)
