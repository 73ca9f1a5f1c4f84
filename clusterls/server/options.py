"""The settings that come from the editor."""

from typing import Annotated

import msgspec


class Options(msgspec.Struct, frozen=True, rename="camel"):
    hints: bool = True
    debounce: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 100
    """Milliseconds of quiet after a keystroke before names are judged."""
    native_rename: bool = False
    """The client can rename with the language's own server, so the fix is offered in every language."""
    status: bool = False
    """The client wants `clusterls/status` notifications."""

    def updated(self, values: object) -> "Options":
        """Raises `msgspec.ValidationError`, which names the bad value."""
        if not isinstance(values, dict):
            return self
        given = {key: value for key, value in values.items() if value is not None}
        return msgspec.convert(msgspec.to_builtins(self) | given, Options)
