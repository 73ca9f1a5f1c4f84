"""VS Code, as code-server in a browser, with the packaged extension installed."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import TimeoutError as BrowserTimeoutError
from playwright.sync_api import expect

from support import REPOSITORY

TOOLS = REPOSITORY / ".tools" / "editors" / "bin"
SCREENSHOTS = REPOSITORY / ".tools" / "screenshots"
PATIENCE = 120
"""Seconds. Only a failure takes this long, unless the machine is very busy."""
ATTEMPT_MS = 5000
"""For a step on a popup. VS Code closes those when the focus moves, so it is better to open one again."""
RESTART_KEY = "F4"
HOVER_KEY = "F9"
FOCUS_EDITOR_KEY = "F7"
HINTING = """severity = { declared-convention = "hint", missing-label = "off", cluster-label = "off" }
conventions = [{ when = { base = "Serializer" }, suffix = "Serializer" }]
"""
"""Project settings that give a hint whatever the fitted weights are."""
QUIET_SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.editor.enablePreview": False,
    "workbench.quickOpen.closeOnFocusLost": False,
    "workbench.colorTheme": "Default Dark Modern",
    "files.autoSave": "off",  # As on the desktop; code-server would save by itself.
    "security.workspace.trust.startupPrompt": "never",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.ignoreRecommendations": True,
    "git.enabled": False,
    "typescript.disableAutomaticTypeAcquisition": True,
}


def eventually(probe, patience=PATIENCE):
    """The first true result of `probe`, which may also fail an assertion or time out meanwhile."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        with suppress(AssertionError, BrowserTimeoutError, FileNotFoundError):
            if result := probe():
                return result
        time.sleep(0.2)
    result = probe()
    assert result, f"still false after {patience} s"
    return result


def code_server_command(data, extensions):
    folders = ["--user-data-dir", data, "--extensions-dir", extensions, "--config", data / "config.yaml"]
    return [TOOLS / "code-server", *folders]


def code_server_environment(path):
    # Its own Node comes first: under another version the page loads but no extension starts.
    return {
        **os.environ,
        "PATH": os.pathsep.join(map(str, [TOOLS, *path])),
        "EXTENSIONS_GALLERY": "{}",
        "PIP_COMPILE": "0",  # Installs finish sooner without byte-compiling modules that are never imported.
        "VSCODE_CLI": "1",  # Keeps this PATH, where it would take a login shell's.
    }


@contextmanager
def code_server(data, extensions, environment, trusted):
    """Runs code-server on a free loopback port. Yields its address and its process group."""
    command = [
        *code_server_command(data, extensions),
        *["--bind-addr", "127.0.0.1:0", "--auth", "none", "--session-socket", data / "session"],
        *["--disable-telemetry", "--disable-update-check", "--disable-proxy"],
        *(["--disable-workspace-trust"] if trusted else []),
    ]
    log = data / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield eventually(lambda: re.search(r"http://127\.0\.0\.1:\d+/", log.read_text()))[0], process.pid
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Workbench:
    def __init__(self, page, address, process_group, data):
        self.page = page
        self.address = address
        self.process_group = process_group
        self.data = data
        self.status = page.locator('[id="clusterls.clusterls.clusterls.status"]')
        self.editor = page.locator(".editor-group-container.active .monaco-editor[data-uri]")

    def open_folder(self, folder):
        kind = "folder" if folder.is_dir() else "workspace"
        self.page.goto(f"{self.address}?{kind}={quote(str(folder))}")
        expect(self.status).to_be_visible()

    def configure(self, settings):
        for scope, values in (("User", QUIET_SETTINGS), ("Machine", settings)):
            (self.data / scope).mkdir(exist_ok=True)
            (self.data / scope / "settings.json").write_text(json.dumps(values))
        keys = [
            {"key": RESTART_KEY, "command": "clusterls.restart"},
            {"key": HOVER_KEY, "command": "editor.action.showHover"},
            {"key": FOCUS_EDITOR_KEY, "command": "workbench.action.focusActiveEditorGroup"},
        ]
        (self.data / "User" / "keybindings.json").write_text(json.dumps(keys))

    def pick(self, query, row):
        """Types into the quick-open box and takes the row that holds `row`."""

        def attempt():
            self.page.keyboard.press("F1")
            box = self.page.locator(".quick-input-box input")
            box.fill(query, timeout=ATTEMPT_MS)
            match = self.page.locator(".quick-input-list .monaco-list-row.focused", has_text=row)
            expect(match).to_be_visible(timeout=ATTEMPT_MS)
            box.press("Enter", timeout=ATTEMPT_MS)
            return True

        eventually(attempt)

    def command(self, title):
        self.pick(f">{title}", title)

    def open_file(self, name, line=1, column=1):
        self.pick(f"{name}:{line}:{column}", Path(name).name)
        # The box counts UTF-16 units and the status bar characters, so the column may differ.
        self.expect_cursor(name, line, r"\d+")

    def expect_cursor(self, name, line, column):
        expect(self.editor).to_have_attribute("data-uri", re.compile(f"/{re.escape(name)}$"))
        position = self.page.locator('[id="status.editor.selection"]')
        expect(position).to_have_text(re.compile(rf"Ln {line}, Col {column}\b"))

    def problems(self):
        self.command("Problems: Focus on Problems View")
        return self.page.locator(".markers-panel .monaco-list-row")

    def expect_popup(self, key, texts):
        """Presses `key` in the editor until each selector in `texts` holds its text."""

        def attempt():
            self._press_in_editor(key)
            for selector, text in texts.items():
                expect(self.editor.locator(selector)).to_contain_text(text, timeout=ATTEMPT_MS)
            return True

        eventually(attempt)

    def quick_fix(self, title):
        def attempt():
            self._press_in_editor("Control+.")
            row = self.page.locator(".action-widget .monaco-list-row", has_text=title)
            expect(row).to_be_visible(timeout=ATTEMPT_MS)
            self.page.mouse.move(5, 5)  # The menu ignores clicks until the pointer has moved.
            row.click(timeout=ATTEMPT_MS)
            return True

        eventually(attempt)

    def _press_in_editor(self, key):
        self.page.keyboard.press("Escape")
        self.page.keyboard.press(FOCUS_EDITOR_KEY)
        self.page.keyboard.press(key)

    def open_view(self):
        self.status.click()
        return self.page.get_by_role("tree", name="Class clusters")

    def lines(self):
        """The text on screen in the active editor, top to bottom."""
        script = "rows => rows.sort((a, b) => a.offsetTop - b.offsetTop).map(row => row.textContent)"
        return [line.replace("\xa0", " ") for line in self.editor.locator(".view-line").evaluate_all(script)]

    def preview(self):
        panel = self.page.locator(".bulk-edit-panel")
        expect(panel.locator(".monaco-list-row").first).to_be_visible()
        return panel

    def notification(self, text):
        return self.page.locator(".notification-list-item", has_text=text)

    def context_menu(self, file_name, title):
        """Runs a command from a file's menu, up to the dialog that it opens."""
        file = self.page.locator(".explorer-folders-view").get_by_role("treeitem", name=file_name)

        def attempt():
            self.page.keyboard.press("Escape")
            file.click(button="right", timeout=ATTEMPT_MS)
            # A menu takes no clicks in its first moments.
            self.page.get_by_role("menuitem", name=title).click(delay=300, timeout=ATTEMPT_MS)
            expect(self.page.locator(".quick-input-title")).to_be_visible(timeout=4 * ATTEMPT_MS)
            return True

        eventually(attempt)

    def answer_file_dialog(self, title, path=None):
        expect(self.page.locator(".quick-input-title")).to_contain_text(title)
        expect(self.page.locator(".quick-input-list .monaco-list-row").first).to_be_visible()
        if path:
            self.page.locator(".quick-input-box input").fill(str(path))
        self.page.locator(".quick-input-widget").get_by_role("button", name="OK").click()

    def webview(self):
        return self.page.frame_locator("iframe.webview.ready >> visible=true").frame_locator("#active-frame")

    def snapshot(self, name):
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def log(self):
        return "".join(file.read_text() for file in self.data.glob("logs/**/clusterls.log"))

    def servers(self):
        return self.processes("clusterls server")

    def processes(self, text):
        """The id and command line of each process that this editor started and that holds `text`."""
        found = {}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getpgid(int(process.name)) == self.process_group:
                    found[int(process.name)] = (process / "cmdline").read_text().replace("\0", " ")
        return {pid: line for pid, line in found.items() if text in line}
