"""A small LSP client that talks to the real server over stdio."""

import json
import queue
import subprocess
import threading
import time
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from support import CLUSTERLS

CAPABILITIES = {
    "window": {"workDoneProgress": True},
    "workspace": {
        "workspaceFolders": True,
        "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create", "rename"]},
    },
    "textDocument": {"codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}},
}


class RequestError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def path_of(uri):
    return Path(url2pathname(urlparse(uri).path))


class Client:
    def __init__(self, program=CLUSTERLS, **popen):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([program, "server", "--stdio"], **pipes, **popen)
        self.diagnostics = {}
        self.published_versions = {}
        self.notifications = []
        self.versions = {}
        self._responses = {}
        self._inbox = queue.Queue()
        self._last_id = 0
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def start(self, *folders, capabilities=CAPABILITIES, **options):
        self.initialized = self.request(
            "initialize",
            processId=None,
            rootUri=None,
            capabilities=capabilities,
            initializationOptions={"debounce": 0, "status": True, **options},
            workspaceFolders=[{"uri": folder.as_uri(), "name": folder.name} for folder in folders],
        )
        self.notify("initialized")
        return self

    def notify(self, method, **params):
        self._write({"method": method, "params": params})

    def send(self, method, **params):
        self._last_id += 1
        self._write({"id": self._last_id, "method": method, **({"params": params} if params else {})})
        return self._last_id

    def result(self, number):
        self.wait(lambda: number in self._responses)
        response = self._responses.pop(number)
        if "error" in response:
            raise RequestError(response["error"])
        return response["result"]

    def request(self, method, **params):
        return self.result(self.send(method, **params))

    def at(self, method, file, line, character):
        position = {"line": line, "character": character}
        return self.request(f"textDocument/{method}", textDocument={"uri": file.as_uri()}, position=position)

    def command(self, name, /, **options):
        return self.request("workspace/executeCommand", command=f"clusterls.{name}", arguments=[options])

    def edit(self, file, text=None):
        """Open or change a file, and return its diagnostics for that version."""
        self.type(file, file.read_bytes().decode() if text is None else text)
        self.wait(lambda: self.published_versions.get(file) == self.versions[file])
        return self.diagnostics[file]

    def type(self, file, text):
        self._last_id += 1
        document = {"uri": file.as_uri(), "version": self._last_id}
        if file in self.versions:
            self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        else:
            self.notify("textDocument/didOpen", textDocument={**document, "languageId": "", "text": text})
        self.versions[file] = self._last_id

    def close(self, file):
        del self.versions[file]
        self.notify("textDocument/didClose", textDocument={"uri": file.as_uri()})

    def sent(self, method):
        return [message["params"] for message in self.notifications if message["method"] == method]

    def ready(self, seconds=60):
        self.wait(
            lambda: any(status["state"] != "indexing" for status in self.sent("clusterls/status")), seconds
        )
        return self

    def problems(self):
        """Everything but hints, as (file, line, name, rule)."""
        return sorted(
            (file, each["range"]["start"]["line"] + 1, each["data"]["name"], each["code"])
            for file, diagnostics in self.diagnostics.items()
            for each in diagnostics
            if each["severity"] < 4
        )

    def wait_for_names(self, *names):
        self.wait(lambda: sorted(problem[2] for problem in self.problems()) == sorted(names))

    def wait(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            try:
                self._handle(self._inbox.get(timeout=0.1))
            except queue.Empty:
                assert self.process.poll() is None, "the server has exited"
            assert time.monotonic() < deadline, f"gave up waiting; the client shows {self.problems()}"

    def _handle(self, message):
        if "method" not in message:
            self._responses[message["id"]] = message
        elif "id" in message:
            self.notifications.append(message)
            result = {"applied": True} if message["method"] == "workspace/applyEdit" else None
            self._write({"id": message["id"], "result": result})
        elif message["method"] == "textDocument/publishDiagnostics":
            file = path_of(message["params"]["uri"])
            self.diagnostics[file] = message["params"]["diagnostics"]
            self.published_versions[file] = message["params"].get("version")
        else:
            self.notifications.append(message)

    def _write(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _read(self):
        stream = self.process.stdout
        while header := stream.readline():
            length = int(header.removeprefix(b"Content-Length:"))
            while stream.readline().strip():
                pass
            self._inbox.put(json.loads(stream.read(length)))
