"""pygls, with the parts of the LSP life cycle that it leaves out."""

import contextlib
import logging
from collections.abc import Iterator
from enum import Enum
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, default_converter

from clusterls import __version__
from clusterls.errors import UserError


@contextlib.contextmanager
def failing_the_request() -> Iterator[None]:
    """Turns an error that the user can act on into the request's answer."""
    try:
        yield
    except (UserError, OSError) as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from None


def tolerant_converter() -> Converter:
    """Keeps an enum value that it does not know, as LSP asks: a newer client may send one."""

    def member_or_value(value: object, kind: type[Enum]) -> object:
        try:
            return kind(value)
        except ValueError:
            return value

    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in vars(types).values():
        if isinstance(kind, type) and issubclass(kind, Enum):
            converter.register_structure_hook(kind, member_or_value)
    return converter


class StrictProtocol(LanguageServerProtocol):
    """Answers malformed requests, and those before `initialize` or after `shutdown`, as pygls does not."""

    is_initialized = False

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=JsonRpcInvalidParams().to_response_error())
            raise

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        starts = method == types.INITIALIZE
        error: JsonRpcException | None = None
        if self._shutdown or (starts and self.is_initialized):
            error = JsonRpcInvalidRequest()
        elif not (starts or self.is_initialized):
            error = JsonRpcException("Server not initialized", types.ErrorCodes.ServerNotInitialized.value)
        if error is None or method in (None, types.EXIT):
            self.is_initialized |= starts
            super().handle_message(message)
            # pygls keeps a future for each notification it has handled, some 3 kB a keystroke.
            if not hasattr(message, "id"):
                futures = self._request_futures
                for key in [key for key, future in futures.items() if future.done()]:
                    del futures[key]
        elif hasattr(message, "id"):
            self._send_response(message.id, error=error.to_response_error())

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown


class Server(LanguageServer):
    protocol: StrictProtocol

    def __init__(self) -> None:
        # Full sync: with incremental sync, pygls takes a form feed for a line end and corrupts the text.
        super().__init__(
            "clusterls",
            __version__,
            types.TextDocumentSyncKind.Full,
            protocol_cls=StrictProtocol,
            converter_factory=tolerant_converter,
        )

    def report_server_error(self, error: Exception, source: object) -> None:
        """A failed request already carries its message, so no second one pops up."""
        logging.getLogger(__name__).debug("%s", error)
