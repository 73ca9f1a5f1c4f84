import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support import CLUSTERLS, REPOSITORY, SHOP

from .workbench import PATIENCE, Workbench, code_server, code_server_command, code_server_environment


@pytest.fixture
def shop(project):
    """Twelve well-named serializers and a misspelt one, which files saved in other ways refer to."""
    return project.write(
        {
            **SHOP,
            "shop/views.py": (
                "\ufefffrom shop.wishlist import WishlistSerialzer\r\n\r\n"
                'handlers = ["é😀", WishlistSerialzer]\r\n'
            ),
        }
    )


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def extensions(tmp_path_factory):
    data, folder = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("extensions")
    install = ["--install-extension", REPOSITORY / "vscode-client" / "clusterls.vsix"]
    environment = code_server_environment(os.get_exec_path())
    subprocess.run([*code_server_command(data, folder), *install], env=environment, check=True)
    return folder


@pytest.fixture
def vscode(browser, extensions, request):
    """Opens a folder in a fresh VS Code. The last screen of each test is kept in .tools/screenshots."""
    with ExitStack() as stack:

        def launch(folder, settings=None, server_on_path=True, trusted=True, variables=None):
            # Not under tmp_path: this folder holds a socket, whose path must be short.
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            programs = data / "bin"
            programs.mkdir()
            (programs / "python3").symlink_to(Path(sys.executable).resolve())
            if server_on_path:
                (programs / "clusterls").symlink_to(CLUSTERLS)
            others = [entry for entry in os.get_exec_path() if not shutil.which("clusterls", path=entry)]
            environment = code_server_environment([programs, *others]) | (variables or {})
            address, group = stack.enter_context(code_server(data, extensions, environment, trusted))
            page = stack.enter_context(
                browser.new_context(viewport={"width": 1280, "height": 800})
            ).new_page()
            page.set_default_timeout(PATIENCE * 1000)
            workbench = Workbench(page, address, group, data)
            stack.callback(lambda: print(workbench.log()))
            stack.callback(workbench.snapshot, request.node.name)
            workbench.configure(settings or {})
            workbench.open_folder(folder)
            return workbench

        yield launch
