"""The settings that come from the editor."""

from typing import Annotated

import msgspec


class Options(msgspec.Struct, frozen=True, rename="camel"):
    hints: bool = True
    debounce: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 100
    """Milliseconds of quiet after a keystroke before names are judged."""
    status: bool = False
    """The client wants `clusterls/status` notifications."""

    def updated(self, values: object) -> "Options":
        """Raises `msgspec.ValidationError`, which names the bad value."""
        if not isinstance(values, dict):
            return self
        given = {key: value for key, value in values.items() if value is not None}
        return msgspec.convert(msgspec.to_builtins(self) | given, Options)
