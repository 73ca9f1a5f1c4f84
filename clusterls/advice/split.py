"""A choice that the project has made both ways, and the setting that settles it."""

from typing import Any, Literal

import msgspec

from clusterls.advice.toml import dotted_line
from clusterls.config import PreferredLabel, When
from clusterls.corpus.declared import Label
from clusterls.corpus.wording import shown, subject
from clusterls.model import Declaration


class Form(msgspec.Struct, frozen=True):
    text: str
    """`API`, or a label: `Error`. In a split of position, a pattern: `Base*` or `*Base`."""
    classes: tuple[Declaration, ...]
    """By path and line. These are what `check` reports once the other form has won."""
    label: Label | None = None

    @property
    def shown(self) -> str:
        return shown(self.label) if self.label else self.text


class Split(msgspec.Struct, frozen=True):
    kind: Literal["spelling", "label", "position"]
    when: When | None
    forms: tuple[Form, Form]
    """The commoner first."""
    weight: float
    """How much it is worth settling. Only the order means anything."""

    @property
    def sentence(self) -> str:
        """Without a full stop, and with names in backquotes."""
        return self._sentence(*(f"`{form.shown}`" for form in self.forms))

    @property
    def counted_sentence(self) -> str:
        return self._sentence(*(f"`{form.shown}` ({len(form.classes):,})" for form in self.forms))

    def _sentence(self, first: str, second: str) -> str:
        if self.when is None:
            return f"One word is spelt both {first} and {second}"
        who = subject(self.when)
        return f"{who[0].upper()}{who[1:]} are called both {first} and {second}"

    def settings(self, winner: Form) -> dict[str, dict[str, Any]]:
        """The one entry to add to a table of the settings so that `winner` wins."""
        loser = self.forms[winner.text == self.forms[0].text]
        if not winner.label or not loser.label:
            return {"preferred-spellings": {loser.text: winner.text}}
        preferred = PreferredLabel(winner.label.pattern, self.when or When())
        return {"preferred-labels": {loser.label.pattern: msgspec.to_builtins(preferred)}}

    def line(self, winner: Form) -> str:
        """The same as one line of TOML. Any number of them can stand together."""
        return dotted_line(self.settings(winner))
