"""Wires LSP methods to the session, and runs the server on stdio."""

import asyncio
import contextlib
import gc
import logging
import os
import sys
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from clusterls.server import child, settings_file
from clusterls.server.completion import complete
from clusterls.server.hover import hover
from clusterls.server.locating import ClassPlace, locate
from clusterls.server.places import Buffer, path_of
from clusterls.server.protocol import Server, failing_the_request
from clusterls.server.session import Session
from clusterls.server.view import Level, view

_DISK_EVENTS = (types.TEXT_DOCUMENT_DID_SAVE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
_FILE_EVENTS = (
    types.WORKSPACE_DID_CREATE_FILES,
    types.WORKSPACE_DID_DELETE_FILES,
    types.WORKSPACE_DID_RENAME_FILES,
)
# The commands that need the editor's unsaved text, each with the type of its argument.
_LIVE_COMMANDS: dict[str, tuple[Callable[[Session, Any], Awaitable[object]], type]] = {
    settings_file.COMMAND: (settings_file.add_settings, settings_file.Addition),
    "clusterls.locate": (locate, ClassPlace),
    "clusterls.view": (view, Level),
}


def serve() -> NoReturn:
    # The protocol gets private copies of stdin and stdout, so that no library or child can touch them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    logging.basicConfig(level=logging.WARNING, format="clusterls: %(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    sys.setswitchinterval(0.001)  # Requests get the interpreter from the analysis thread this soon.
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()

    server = Server()
    session = Session(server)
    _add_life_cycle(server, session)
    _add_documents(server, session)
    _add_requests(server, session)
    server.shutdown = lambda: _exit(server)  # type: ignore[method-assign]
    server.start_io(incoming, outgoing)
    _exit(server)


def _exit(server: Server) -> NoReturn:
    """At once: waiting for a thread that is indexing would keep the process around."""
    for process in child.RUNNING:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
    os._exit(0 if server.protocol.was_shut_down else 1)


def _add_life_cycle(server: Server, session: Session) -> None:
    tasks = []

    def configure(values: object) -> None:
        try:
            session.set_options(session.options.updated(values))
        except msgspec.ValidationError as error:
            server.window_show_message(
                types.ShowMessageParams(types.MessageType.Error, f"clusterls: {error}")
            )

    def add_folders(uris: list[str]) -> None:
        session.places.folders.update((folder, uri) for uri in uris if (folder := path_of(uri)))

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        session.places.encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
        root = server.workspace.root_uri
        add_folders([folder.uri for folder in params.workspace_folders or ()] or ([root] if root else []))
        configure(params.initialization_options)

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        tasks.append(asyncio.create_task(session.run()))

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        for task in tasks:
            task.cancel()

    @server.feature(types.EXIT)
    def leave(params: None) -> None:
        _exit(server)

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def configuration_changed(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict):
            configure(params.settings.get("clusterls"))

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(params: types.DidChangeWorkspaceFoldersParams) -> None:
        for removed in filter(None, [path_of(folder.uri) for folder in params.event.removed]):
            session.places.folders.pop(removed, None)
        add_folders([folder.uri for folder in params.event.added])
        session.set_options(session.options)
        session.disk_changed()


def _add_documents(server: Server, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if file := path_of(document.uri):
            session.set_buffer(
                file, Buffer(document.uri, document.version, document.text.removeprefix("\ufeff"))
            )

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        document = params.text_document
        if (file := path_of(document.uri)) and params.content_changes:
            text = server.workspace.get_text_document(document.uri).source.removeprefix("\ufeff")
            session.set_buffer(file, Buffer(document.uri, document.version, text), typed=True)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        # By URI, since a link on the way to the file may be gone by now.
        for file in [
            file for file, buffer in session.places.buffers.items() if buffer.uri == params.text_document.uri
        ]:
            session.set_buffer(file, None)

    everything = [types.FileOperationFilter(types.FileOperationPattern("**"), scheme="file")]
    for method in (*_DISK_EVENTS, *_FILE_EVENTS):
        options = types.FileOperationRegistrationOptions(everything) if method in _FILE_EVENTS else None
        server.feature(method, options)(lambda params: session.disk_changed())


def _add_requests(server: Server, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hovered(params: types.HoverParams) -> types.Hover | None:
        return await hover(session, params)

    @server.feature(types.TEXT_DOCUMENT_COMPLETION)
    async def completion(params: types.CompletionParams) -> types.CompletionList | None:
        return await complete(session, params)

    # The rename planner is imported on first use, to keep the start quick.
    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION,
        types.CodeActionOptions([types.CodeActionKind.QuickFix], resolve_provider=True),
    )
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        from clusterls.server import actions

        return await actions.code_actions(session, params)

    @server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(action: types.CodeAction) -> types.CodeAction:
        from clusterls.server import actions

        return await actions.resolve(session, action)

    async def execute(params: types.ExecuteCommandParams) -> Any:
        options, *extra = params.arguments or [{}]
        if extra or not isinstance(options, dict):
            raise JsonRpcInvalidParams(f"{params.command} takes one JSON object")
        if params.command in child.COMMANDS:
            return await child.execute(session, params.command, options, params.work_done_token)
        if params.command not in _LIVE_COMMANDS:
            raise JsonRpcInvalidParams(f"unknown command {params.command}")
        run, argument = _LIVE_COMMANDS[params.command]
        try:
            with failing_the_request():
                return await run(session, msgspec.convert(options, argument))
        except msgspec.ValidationError as error:
            raise JsonRpcInvalidParams(f"{params.command}: {error}") from None

    # pygls's own dispatch coerces arguments, hides the progress token and cannot be cancelled.
    server.protocol.fm.commands.update(dict.fromkeys([*child.COMMANDS, *_LIVE_COMMANDS], execute))
    server.protocol.fm.add_builtin_feature(types.WORKSPACE_EXECUTE_COMMAND, execute)
