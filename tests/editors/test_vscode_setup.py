"""How the extension finds, installs and restarts its server."""

import json
import os
import signal

from playwright.sync_api import expect

from support import CLUSTERLS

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


def test_only_a_trusted_workspace_chooses_the_executable(vscode, shop):
    by_setting = plant_server(shop.root / "tools" / "clusterls")
    by_environment = plant_server(shop.root / ".venv" / "bin" / "clusterls")
    shop.write(
        {".vscode/settings.json": json.dumps({"clusterls.path": "${workspaceFolder}/tools/clusterls"})}
    )
    editor = vscode(shop.root, trusted=False)
    expect(editor.status).to_contain_text("13 classes")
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
