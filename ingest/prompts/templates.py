"""The text of a system and a user message, with placeholders for the item."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from string import Formatter

PLACEHOLDERS = ("question", "chapters", "options", "date")


@dataclass(frozen=True)
class Templates:
    system: str
    user: str

    @cached_property
    def placeholders(self) -> frozenset[str]:
        return placeholders_in(self.system) | placeholders_in(self.user)

    def messages(self, fields: Mapping[str, str]) -> tuple[dict[str, str], ...]:
        filled = {"system": _fill(self.system, fields), "user": _fill(self.user, fields)}
        return tuple({"role": role, "content": text} for role, text in filled.items() if text)


def placeholders_in(template: str) -> frozenset[str]:
    """Raises `ValueError` unless every brace is doubled or belongs to a known placeholder."""
    advice = (
        f"Use {', '.join(f'{{{name}}}' for name in PLACEHOLDERS)}, "
        "and write {{ and }} for a brace itself"
    )
    try:
        fields = [field[1:] for field in Formatter().parse(template) if field[1] is not None]
    except ValueError as error:
        raise ValueError(f"a brace has no partner. {advice}") from error
    for name, layout, conversion in fields:
        if name not in PLACEHOLDERS or layout or conversion:
            written = f"{name}{f'!{conversion}' if conversion else ''}{layout and f':{layout}'}"
            raise ValueError(f"{{{written}}} is not a placeholder. {advice}")
    return frozenset(str(name) for name, _, _ in fields)


def _fill(template: str, fields: Mapping[str, str]) -> str:
    """A paragraph whose placeholders are all empty is left out, label and all."""
    kept = [
        paragraph
        for paragraph in template.split("\n\n")
        if not (names := placeholders_in(paragraph)) or any(fields[name] for name in names)
    ]
    return "\n\n".join(kept).format_map(fields)
