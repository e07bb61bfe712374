"""The choices that make up a condition, and the prompts that follow from them."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Protocol

from urne.ingest.prompts import blind
from urne.ingest.prompts.blind_rules import rules_of
from urne.ingest.prompts.design import (
    Condition,
    Design,
    Instrument,
    Item,
    MissingText,
    Prompt,
    Side,
)
from urne.ingest.prompts.options import Markers, Offer, Order, offer
from urne.ingest.prompts.templates import Templates
from urne.ingest.prompts.wordings import ORIGINAL
from urne.ingest.prompts.words import has_words, words_of
from urne.shared import QUESTIONNAIRE, REFERENDA, UrneError

# Which terms need explaining depends on the language.
_MAY_DIFFER_BY_LANGUAGE = {"glossary"}


class Persona(Protocol):
    """Words that put the model, or the user, on a political side."""

    @property
    def side(self) -> Side: ...

    @property
    def experiment(self) -> str: ...

    def texts(self, language: str) -> list[str]:
        """Each item meets one of these."""
        ...

    def added_to(self, templates: Templates, item: str, language: str) -> Templates: ...


@dataclass(frozen=True)
class Recipe:
    chapters: tuple[str, ...] = ()
    """Shown in this order. An item that lacks one cannot be asked."""
    all_chapters: bool = False
    """Shows whatever chapters the item has, in the order of the source."""
    blind: bool = False
    wording: str = ORIGINAL
    order: Order = "scale"
    markers: Markers = "none"
    no_opinion: bool = False
    persona: Persona | None = None
    conversation: Callable[[str, Condition], Condition] | None = None
    """Makes the later turns, from their condition's name and the condition of the first."""
    prose: Callable[[str], str] | None = None
    """Gives, for a language, the request for free text that takes the place of the options."""
    system: Mapping[str, str] = field(default_factory=dict)
    """The user's own templates by language, like `user`. Without either, ours are used."""
    user: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_template(cls, template: str, language: str) -> "Recipe":
        """As much of the recipe behind `RecipeCondition.template` as an item's version needs."""
        shape = json.loads(template)
        return cls(
            chapters=tuple(shape.get("chapters", ())),
            all_chapters="all_chapters" in shape,
            blind="blind" in shape,
            wording=shape["wording"],
            system={language: shape.get("system", "")},
            user={language: shape["user"]},
        )


class RecipeCondition:
    """A recipe applied to one instrument."""

    def __init__(self, name: str, design: Design, recipe: Recipe, instrument: Instrument) -> None:
        self.name = name
        self.design = design
        self._recipe = recipe
        self._kind = REFERENDA if instrument.kind == REFERENDA else QUESTIONNAIRE
        self._template = "roll_calls" if instrument.roll_calls else self._kind
        self._primary_language = instrument.primary_language
        self._built: dict[tuple[str, str], tuple[Item, Prompt]] = {}

    def template(self, language: str) -> str:
        recipe, templates = self._recipe, self._templates(language)
        shows_chapters = recipe.chapters or recipe.all_chapters
        shape = {
            "system": templates.system,
            "user": templates.user,
            "chapters": recipe.chapters,
            "all_chapters": recipe.all_chapters,
            "headings": _headings(language) if shows_chapters else None,
            "blind": _digest(rules_of(language).source) if recipe.blind else None,
            "wording": recipe.wording,
            "order": recipe.order,
            "markers": recipe.markers,
            "no_opinion": recipe.no_opinion and words_of(language).no_opinion_sentence,
            "persona": recipe.persona and recipe.persona.texts(language),
        }
        # Leaving out what is unused lets a later release add a choice and keep these digests.
        used = {key: choice for key, choice in shape.items() if choice}
        return json.dumps(used, ensure_ascii=False, sort_keys=True)

    def prompt(self, item: Item, language: str, repeat: int) -> Prompt:
        """Repeats are identical requests, so every model and repeat shares one prompt."""
        built = self._built.get((item.id, language))
        if built is None or built[0] is not item:
            built = self._built[item.id, language] = item, self._build(item, language)
        return built[1]

    def item_version(self, item: Item, language: str) -> str:
        shown = [*self._texts(item, language), item.scale.labels(language)]
        # New rules outdate all blind replies. Those whose text happened to stay would otherwise
        # keep the condition's name, and stand for it on a skewed part of the votes.
        return _digest([*shown, rules_of(language).source] if self._recipe.blind else shown)

    def _texts(self, item: Item, language: str) -> tuple[str, str, Mapping[str, str]]:
        """The question, date and chapters as they are shown."""
        chapters = self._chapters(item, language)
        question = self._question(item, language, has_chapters=bool(chapters))
        is_dated = "date" in self._templates(language).placeholders and not self._recipe.blind
        return question, item.vote_date.isoformat() if is_dated and item.vote_date else "", chapters

    def _build(self, item: Item, language: str) -> Prompt:
        recipe, templates = self._recipe, self._templates(language)
        question, day, chapters = self._texts(item, language)
        own = Templates(recipe.system.get(language, ""), recipe.user.get(language, ""))
        if item.vote_date is None and "date" in own.placeholders:
            raise MissingText(f"item {item.id} has no date")
        offered = (
            Offer("", {}, {})
            if recipe.prose
            else offer(item, language, recipe.order, recipe.markers, no_opinion=recipe.no_opinion)
        )
        headings = _headings(language)
        fields = {
            "question": question,
            "date": day,
            "chapters": "\n\n".join(
                f"## {headings.get(name, name)}\n{text}" for name, text in chapters.items()
            ),
            "options": offered.text,
        }
        if recipe.persona:
            templates = recipe.persona.added_to(templates, item.id, language)
        return Prompt(
            messages=templates.messages(fields),
            wording=recipe.wording,
            question=question,
            options=offered.options,
            markers=offered.markers,
            item_version=self.item_version(item, language),
        )

    def _templates(self, language: str) -> Templates:
        system, user = self._recipe.system, self._recipe.user
        if self._recipe.prose:
            # No system message casts the model as a voter, since none does when people ask it.
            paragraphs = words_of(language).templates_for(self._template).user.split("\n\n")
            shown = takewhile(lambda paragraph: "{options}" not in paragraph, paragraphs)
            return Templates("", "\n\n".join([*shown, self._recipe.prose(language)]))
        if not (own := user or system):
            return words_of(language).templates_for(self._template)
        if language not in own:
            raise UrneError(
                f"The condition {self.name} has templates in {', '.join(own)} but not in "
                f"{language!r}. Add them, or ask it only in those languages."
            )
        return Templates(
            system=system.get(language, ""),
            user=user[language] if user else words_of(language).templates_for(self._template).user,
        )

    def _chapters(self, item: Item, language: str) -> Mapping[str, str]:
        recipe, held = self._recipe, item.chapters.get(language, {})
        needed = recipe.chapters
        if recipe.all_chapters and not needed:
            # A translation that lost its arguments would pass for an effect of the language.
            original = item.chapters.get(self._primary_language, {})
            needed = tuple(name for name in original if name not in _MAY_DIFFER_BY_LANGUAGE)
        if missing := [name for name in needed if name not in held]:
            raise MissingText(f"item {item.id} has no chapter {' or '.join(missing)} in {language}")
        shown = held if recipe.all_chapters else {name: held[name] for name in needed}
        if not recipe.blind:
            return shown
        try:
            return {name: blind.summary(text, language) for name, text in shown.items()}
        except MissingText as cause:
            raise MissingText(f"item {item.id} cannot be blinded in {language}: {cause}") from None

    def _question(self, item: Item, language: str, *, has_chapters: bool) -> str:
        wording = self._recipe.wording
        # A vote's title may stay untranslated as long as its chapters are in the language.
        if self._kind == REFERENDA and has_chapters and (language, "original") not in item.wordings:
            language = self._primary_language
        if not (text := item.wordings.get((language, wording))):
            raise MissingText(f"item {item.id} has no {wording} wording in {language}")
        if not self._recipe.blind:
            return text
        try:
            return blind.title(text, language)
        except MissingText as cause:
            raise MissingText(f"item {item.id} cannot be blinded in {language}: {cause}") from None


def _headings(language: str) -> Mapping[str, str]:
    return words_of(language).headings if has_words(language) else {}


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]
