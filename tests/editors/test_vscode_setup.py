"""How the extension finds, installs and restarts its server."""

import json
import os
import signal
import sysconfig
import threading
import venv
from http.server import BaseHTTPRequestHandler, HTTPServer

from playwright.sync_api import expect

from misspelt import USERS
from support import CLUSTERLS, Project

from .workbench import RESTART_KEY, eventually

INSTALL_TIMEOUT_MS = 240_000


def plant_server(file):
    """A working server that leaves a mark when it is run. Returns the mark's path."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f'#!/bin/sh\ntouch "$0.ran"\nexec "{CLUSTERLS}" "$@"\n')
    file.chmod(0o755)
    return file.with_name(f"{file.name}.ran")


def test_first_run_installs_the_bundled_server(vscode, shop):
    shop.write({f"{name}.py": "raise SystemExit('shadowed')\n" for name in ("attrs", "pip", "venv")})
    editor = vscode(shop.root, server_on_path=False)
    expect(editor.status).to_contain_text("not installed")

    editor.notification("server was not found").get_by_role("button", name="Install", exact=True).click()
    expect(editor.status).to_contain_text("13 classes, 1 warning", timeout=INSTALL_TIMEOUT_MS)
    [command] = editor.servers().values()
    assert f"{editor.data}/User/globalStorage/" in command

    shop.write({"points.csv": "".join(f"{n % 2 * 100 + n % 7},{n % 5}\n" for n in range(60))})
    editor.context_menu("points.csv", "Cluster Vectors")
    editor.answer_file_dialog("Save the clusters")
    editor.notification("needs the embeddings extra").get_by_role(
        "button", name="Install", exact=True
    ).click()
    expect(editor.webview().locator("h1")).to_contain_text("60 points", timeout=INSTALL_TIMEOUT_MS)

    # As after an update of the extension: the new wheel is installed unasked, and the extra stays.
    [receipt] = editor.data.glob("User/globalStorage/*/installed.json")
    installed = json.loads(receipt.read_text())
    receipt.write_text(json.dumps({**installed, "wheelDigest": "older"}))
    editor.page.keyboard.press(RESTART_KEY)
    eventually(lambda: json.loads(receipt.read_text() or "{}") == installed, INSTALL_TIMEOUT_MS / 1000)
    expect(editor.status).to_contain_text("13 classes")


class RefusingIndex(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(403)


def test_an_index_that_refuses_is_named_as_the_cause(vscode, shop):
    with HTTPServer(("127.0.0.1", 0), RefusingIndex) as index:
        threading.Thread(target=index.serve_forever, daemon=True).start()
        pip = {
            "PIP_INDEX_URL": f"http://127.0.0.1:{index.server_port}/simple",
            "PIP_EXTRA_INDEX_URL": "",
            "PIP_FIND_LINKS": "",
            "PIP_CONFIG_FILE": os.devnull,
            "no_proxy": "127.0.0.1",
        }
        editor = vscode(shop.root, server_on_path=False, variables=pip)
        editor.notification("server was not found").get_by_role("button", name="Install", exact=True).click()
        expect(editor.notification("Could not install")).to_contain_text(
            "the package index could not be reached", timeout=INSTALL_TIMEOUT_MS
        )
        index.shutdown()


def test_several_folders_share_the_server_in_a_venv(vscode, shop, tmp_path):
    other = Project(tmp_path / "other").write({"clusterls.toml": "", "users.py": USERS})
    venv.create(other.root / ".venv", symlinks=True)
    [packages] = other.root.glob(".venv/lib/*/site-packages")
    (packages / "ours.pth").write_text(f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})")
    script = other.root / ".venv/bin/clusterls"
    script.write_text('#!/bin/sh\nexec "${0%/*}/python" -P -m clusterls "$@"\n')
    script.chmod(0o755)
    workspace = tmp_path / "both.code-workspace"
    workspace.write_text(json.dumps({"folders": [{"path": str(each.root)} for each in (shop, other)]}))

    editor = vscode(workspace, server_on_path=False)
    expect(editor.status).to_contain_text("26 classes, 2 warnings")
    [command] = editor.servers().values()
    assert command.startswith(f"{other.root}/.venv/bin/python")
    expect(editor.open_view().locator("[aria-level='1']")).to_contain_text([shop.root.name, "other"])

    editor.open_file("users.py", 1, 10)
    editor.quick_fix("Allow")
    expect(editor.status).to_contain_text("26 classes, 1 warning")
    assert (other.root / "clusterls.toml").read_text() == 'allow-words = ["Managr"]\n'
    assert not (shop.root / "clusterls.toml").exists()


def test_only_a_trusted_workspace_chooses_the_executable(vscode, shop):
    by_setting = plant_server(shop.root / "tools" / "clusterls")
    by_environment = plant_server(shop.root / ".venv" / "bin" / "clusterls")
    shop.write(
        {".vscode/settings.json": json.dumps({"clusterls.path": "${workspaceFolder}/tools/clusterls"})}
    )
    editor = vscode(shop.root, trusted=False)
    expect(editor.page.locator(".statusbar")).to_contain_text("Restricted Mode")
    expect(editor.status).to_contain_text("13 classes, 1 warning")
    assert not by_setting.exists()
    assert not by_environment.exists()

    editor.command("Workspaces: Manage Workspace Trust")
    editor.page.locator(".workspace-trust-editor").get_by_role("button", name="Trust", exact=True).click()
    eventually(by_setting.exists)
    assert not by_environment.exists()

    shop.write({".vscode/settings.json": "{}"})
    eventually(by_environment.exists)


def test_restarts_leave_one_server(vscode, shop):
    editor = vscode(shop.root, {"clusterls.path": "/no/such/clusterls"})
    expect(editor.notification("/no/such/clusterls, which is not an executable")).to_be_visible()
    expect(editor.status).to_contain_text("stopped")
    assert not editor.servers()

    editor.configure({"clusterls.path": "/bin/false"})
    expect(editor.notification("/bin/false did not start")).to_be_visible()
    expect(editor.notification("connection")).to_have_count(0)

    editor.configure({})
    expect(editor.status).to_contain_text("13 classes")

    [crashed] = editor.servers()
    os.kill(crashed, signal.SIGKILL)
    eventually(lambda: editor.servers().keys() - {crashed})
    expect(editor.status).to_contain_text("13 classes")

    starts = editor.log().count("Starting /")
    editor.page.keyboard.press(RESTART_KEY)
    editor.page.keyboard.press(RESTART_KEY)
    eventually(lambda: editor.log().count("Starting /") == starts + 2)
    expect(editor.status).to_contain_text("13 classes")
    eventually(lambda: len(editor.servers()) == 1)
