"""Work-done progress, for clients that can show it."""

import asyncio
import contextlib
import uuid
from collections.abc import AsyncIterator

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from clusterls_engine.progress import Progress

_Step = tuple[str, int, int]


@contextlib.asynccontextmanager
async def work_progress(
    server: LanguageServer, title: str, token: types.ProgressToken | None = None
) -> AsyncIterator[Progress]:
    """Yield a callback for any thread. The client sees nothing unless it is called."""
    loop = asyncio.get_running_loop()
    steps: asyncio.Queue[_Step | None] = asyncio.Queue()
    relay = asyncio.create_task(_relay(server, title, token, steps))

    def report(stage: str, done: int, total: int) -> None:
        loop.call_soon_threadsafe(steps.put_nowait, (stage, done, total))

    try:
        yield report
    finally:
        loop.call_soon(steps.put_nowait, None)
        if token is not None:  # A request's token must end before its response.
            await relay
        else:
            _RELAYS.add(relay)
            relay.add_done_callback(_RELAYS.discard)


# The loop holds tasks only weakly, and indexing does not wait for a client that is slow to grant a token.
_RELAYS: set[asyncio.Task[None]] = set()


async def _relay(
    server: LanguageServer, title: str, token: types.ProgressToken | None, steps: asyncio.Queue[_Step | None]
) -> None:
    step = await steps.get()
    if step is None or (token := await _granted(server) if token is None else token) is None:
        return
    server.progress(types.ProgressParams(token, types.WorkDoneProgressBegin(title=title, percentage=0)))
    shown = None
    while step is not None:
        stage, done, total = step
        if shown != (shown := (stage, 100 * done // max(total, 1))):
            server.progress(
                types.ProgressParams(token, types.WorkDoneProgressReport(message=stage, percentage=shown[1]))
            )
        step = await steps.get()
    server.progress(types.ProgressParams(token, types.WorkDoneProgressEnd()))


async def _granted(server: LanguageServer) -> str | None:
    window = server.client_capabilities.window
    if not (window and window.work_done_progress):
        return None
    token = str(uuid.uuid4())
    try:
        await server.window_work_done_progress_create_async(types.WorkDoneProgressCreateParams(token))
    except JsonRpcException:
        return None
    return token
