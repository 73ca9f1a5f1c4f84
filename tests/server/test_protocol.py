import gc
from concurrent.futures import Future

from lsprotocol import types

from clusterls.server.protocol import Server


def test_handled_notifications_leave_nothing_behind():
    protocol = Server().protocol
    protocol.handle_message(types.InitializeRequest(1, types.InitializeParams(types.ClientCapabilities())))
    opened = types.DidOpenTextDocumentParams(types.TextDocumentItem("file:///a.py", "python", 1, ""))

    def futures_after(count):
        for _ in range(count):
            protocol.handle_message(types.DidOpenTextDocumentNotification(opened))
        gc.collect()
        return sum(isinstance(each, Future) for each in gc.get_objects())

    assert futures_after(1) == futures_after(50)
    assert "file:///a.py" in protocol.workspace.text_documents


def test_enum_values_of_a_newer_protocol_are_accepted(client, shop):
    future = {"valueSet": [1, 999]}
    capabilities = {
        "general": {"positionEncodings": ["utf-64", "utf-16"]},
        "workspace": {
            "workspaceEdit": {"resourceOperations": ["rename", "copy"], "failureHandling": "retry"},
            "symbol": {"symbolKind": future, "tagSupport": future},
        },
        "textDocument": {
            "hover": {"contentFormat": ["asciidoc", "plaintext"]},
            "completion": {"completionItemKind": future, "insertTextMode": 9},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["source.new"]}}},
            "publishDiagnostics": {"tagSupport": future},
            "rename": {"prepareSupportDefaultBehavior": 7},
        },
    }
    client.start(shop.root, capabilities=capabilities).edit(file := shop.root / "shop/wishlist.py")
    assert client.at("hover", file, 0, 8)["contents"]["kind"] == "plaintext"
