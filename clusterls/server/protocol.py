"""pygls, with the parts of the LSP life cycle that it leaves out."""

import logging
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol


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

    def report_server_error(self, error: Exception, source: object) -> None:
        """A failed request already carries its message, so no second one pops up."""
        logging.getLogger(__name__).debug("%s", error)
