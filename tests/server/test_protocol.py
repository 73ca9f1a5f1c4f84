import gc
from concurrent.futures import Future

from lsprotocol import types

from clusterls.server.protocol import Server, StrictProtocol


def test_handled_notifications_leave_nothing_behind():
    protocol = Server("test", "0", protocol_cls=StrictProtocol).protocol
    protocol.handle_message(types.InitializeRequest(1, types.InitializeParams(types.ClientCapabilities())))
    opened = types.DidOpenTextDocumentParams(types.TextDocumentItem("file:///a.py", "python", 1, ""))

    def futures_after(count):
        for _ in range(count):
            protocol.handle_message(types.DidOpenTextDocumentNotification(opened))
        gc.collect()
        return sum(isinstance(each, Future) for each in gc.get_objects())

    assert futures_after(1) == futures_after(50)
    assert "file:///a.py" in protocol.workspace.text_documents
