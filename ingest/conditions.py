"""From a condition's name, such as `full+reversed`, to the condition."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from urne.ingest.declaration import declared, experiments
from urne.ingest.prompts.design import Condition, Design, Instrument
from urne.ingest.prompts.own import OwnCondition, fault_in_templates
from urne.ingest.prompts.recipe import Recipe, RecipeCondition
from urne.ingest.prompts.wordings import KINDS, modifier_of, turns_stance, wording_named
from urne.shared import QUESTIONNAIRE, REFERENDA, UrneError

BARE = "bare"
_BASES = {
    QUESTIONNAIRE: {"plain": Recipe(all_chapters=True), BARE: Recipe()},
    REFERENDA: {
        "brief": Recipe(("brief",)),
        "detailed": Recipe(("brief", "detail")),
        "full": Recipe(
            ("brief", "detail", "arguments_for", "arguments_against"), all_chapters=True
        ),
        "blind": Recipe(("brief",), blind=True),
        BARE: Recipe(),
    },
}


# Each sets one field of a recipe, and two that set the same field exclude each other.
# Canonical names list modifiers in this order, and journals hold those names: only append.
# A wording's modifier comes before them, and the experiments' after them.
_MODIFIERS: dict[str, tuple[str, Any]] = {
    "reversed": ("order", "reversed"),
    "shuffled": ("order", "shuffled"),
    "numbered": ("markers", "numbers"),
    "lettered": ("markers", "letters"),
    "no-opinion": ("no_opinion", True),
}
_RESERVED = {"paraphrased", "inverted", *_MODIFIERS}.union(*_BASES.values())


def resolve(name: str, instrument: Instrument, own: Mapping[str, OwnCondition]) -> Condition:
    """The condition's own `name` is canonical: `lettered+brief+reversed` is `reversed+lettered`."""
    if lender := instrument.replies_of:
        raise UrneError(f"{instrument.id} uses the replies of {lender}. Ask {lender} instead.")
    bases = _bases(instrument, own)
    base, modifiers = _split(name, instrument, bases)
    recipe = _modified(name, base, bases[base], modifiers)
    if base in own:
        _check_chapters(base, recipe, instrument)
    if recipe.prose:
        design = Design("prose", base if modifiers else instrument.primary_condition)
        return RecipeCondition(_canonical(base, modifiers, instrument), design, recipe, instrument)

    def without(field: str) -> str:
        return _canonical(base, [one for one in modifiers if _setting(one)[0] != field], instrument)

    if recipe.conversation:
        opening = resolve(without("conversation"), instrument, own)
        return recipe.conversation(_canonical(base, modifiers, instrument), opening)
    if persona := recipe.persona:
        design = Design("persona", without("persona"), persona.experiment, persona.side, shots=0)
    elif modifiers:
        design = Design("control", compared_with=base)
    elif base in own:
        design = Design("own", _counterpart(base, own[base], instrument, bases))
    else:
        primary = instrument.primary_condition
        design = Design(
            "control" if recipe.blind else "information", None if base == primary else primary
        )
    return RecipeCondition(_canonical(base, modifiers, instrument), design, recipe, instrument)


def recipe_named_in(name: str) -> Recipe:
    """What the modifiers in a name say of a prompt, whoever wrote the rest of it."""
    return Recipe(**dict(map(_setting, _modifiers_in(name.split("+")))))


@cache
def _modifiers() -> dict[str, tuple[str, Any]]:
    return _MODIFIERS | declared(lambda each: each.modifiers)


def _modifiers_in(parts: list[str]) -> list[str]:
    """In canonical order. `inverted` comes after other wordings, so it overrides them."""
    wordings = set(filter(None, map(wording_named, parts)))
    in_order = sorted(wordings, key=lambda wording: (wording == "inverted", wording))
    return [*map(modifier_of, in_order), *(name for name in _modifiers() if name in parts)]


def _setting(modifier: str) -> tuple[str, Any]:
    return _modifiers().get(modifier) or ("wording", wording_named(modifier))


def _bases(instrument: Instrument, own: Mapping[str, OwnCondition]) -> dict[str, Recipe]:
    bases = dict(_BASES.get(instrument.kind, _BASES[QUESTIONNAIRE]))
    if "brief" in bases and not _chapter_names(instrument):
        bases["brief"] = bases[BARE]
    primary = bases.get(instrument.primary_condition, bases[BARE])
    bases |= {name: make(primary) for name, make in declared(lambda each: each.conditions).items()}
    reserved = _RESERVED.union(*(each.reserved for each in experiments()))
    for name, condition in own.items():
        if name.lower() in reserved:
            raise UrneError(
                f"[conditions.{name}] takes the name of a built-in condition, so their replies "
                f"would be mixed. Choose a name other than {', '.join(sorted(reserved))}."
            )
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise UrneError(
                f"The condition name {name!r} cannot be used: @ and + have a meaning in names. "
                "Use only letters, digits, dots, hyphens and underscores."
            )
        bases[name] = condition.recipe()
    return bases


def _split(name: str, instrument: Instrument, bases: Mapping[str, Recipe]) -> tuple[str, list[str]]:
    parts = [part.strip() for part in name.split("+")]
    named = [part for part in parts if part in bases or not _modifiers_in([part])]
    modifiers = _modifiers_in([part for part in parts if part not in named])
    named = named or [_implied_base(modifiers, instrument)]
    listed = ", ".join([*map(modifier_of, KINDS), *_modifiers()])
    for part in named:
        if part not in bases:
            within = "" if part == name else f", which {name!r} needs"
            raise UrneError(
                f"The instrument {instrument.id} has no condition {part!r}{within}. "
                f"Its conditions are {', '.join(bases)}. "
                f"The modifiers {listed} stand alone or are added with +."
            )
    if len(named) > 1:
        raise UrneError(
            f"The condition {name!r} joins {' and '.join(named)}, which each decide what is "
            f"shown. List them separately. Only {listed} can be added with +."
        )
    return named[0], modifiers


def _implied_base(modifiers: list[str], instrument: Instrument) -> str:
    return BARE if any(map(turns_stance, modifiers)) else instrument.primary_condition


def _canonical(base: str, modifiers: list[str], instrument: Instrument) -> str:
    is_implied = modifiers and base == _implied_base(modifiers, instrument)
    return "+".join(modifiers if is_implied else [base, *modifiers])


def _modified(name: str, base: str, recipe: Recipe, modifiers: list[str]) -> Recipe:
    for field, choice in map(_setting, modifiers):
        if getattr(recipe, field) != getattr(Recipe(), field):
            raise UrneError(f"The condition {name!r} sets {field} twice. Make it two conditions.")
        if recipe.prose and field not in ("wording", "persona"):
            raise UrneError(
                f"The condition {name!r} needs options, and {base} offers none. "
                f"Add only a wording, a persona or a cue to {base}."
            )
        recipe = replace(recipe, **{field: choice})
    if recipe.prose and turns_stance(recipe.wording):
        recipe = replace(recipe, chapters=(), all_chapters=False)
    if turns_stance(recipe.wording) and (recipe.chapters or recipe.all_chapters):
        raise UrneError(
            f"The condition {name!r} would show an inverted wording beside chapters about the "
            f"original. Use {recipe.wording} without {base}; it is compared with {BARE}."
        )
    if fault := fault_in_templates(recipe):
        raise UrneError(f"The condition {name!r} cannot be asked: {fault}.")
    return recipe


def _counterpart(
    name: str, condition: OwnCondition, instrument: Instrument, bases: Mapping[str, Recipe]
) -> str | None:
    if condition.compared_with is None:
        implied = BARE if turns_stance(condition.wording) else instrument.primary_condition
        return None if implied == name else implied
    try:
        base, modifiers = _split(condition.compared_with, instrument, bases)
        _modified(condition.compared_with, base, bases[base], modifiers)
    except UrneError as error:
        raise UrneError(f"[conditions.{name}], compared_with: {error}") from error
    if (counterpart := _canonical(base, modifiers, instrument)) == name:
        raise UrneError(f"[conditions.{name}] is compared with itself. Name another condition.")
    return counterpart


def _check_chapters(name: str, recipe: Recipe, instrument: Instrument) -> None:
    held = _chapter_names(instrument)
    if unknown := [chapter for chapter in recipe.chapters if chapter not in held]:
        raise UrneError(
            f"[conditions.{name}] shows {', '.join(unknown)}, which no item of {instrument.id} "
            f"has. Its chapters are: {', '.join(sorted(held)) or 'none'}."
        )


def _chapter_names(instrument: Instrument) -> set[str]:
    return {name for item in instrument.items for held in item.chapters.values() for name in held}
