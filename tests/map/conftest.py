import shutil
import socket

import pytest
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect, sync_playwright

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.model import Declaration, FileSummary, Finding
from clusterls.output.map.content import map_content
from clusterls.output.map.page import render_page
from support import SERIALIZERS, TOPICS, Project, python_classes

PATIENCE = 8_000
"""Milliseconds. Tests wait on conditions, so only a failing one waits this long."""
expect.set_options(timeout=PATIENCE)

# The real panel defines this function before the page's scripts run, and allows one call.
EDITOR = """
window.posted = [];
window.acquireVsCodeApi = () => {
  delete window.acquireVsCodeApi;
  return { postMessage: (message) => window.posted.push(message) };
};
"""

VIEWS = ["OrderListView", "OrderListsView", "OwnerListView", "HomeView"]
SHOP = {
    "shop/api/serializers.py": SERIALIZERS + python_classes(["VoucherSeralizer"], "Serializer"),
    "shop/api/tests.py": python_classes([f"{topic}SerializerTests" for topic in TOPICS[:4]]),
    "shop/web/views.py": python_classes(VIEWS),
    "shop/web/nested/forms.py": "class Outer:\n    class HomeView:\n        pass\n",
    "shop/website/net.py": python_classes(["Connector", "Selector", "OrderZebra"]),
}


def installed(*programs):
    found = next(filter(None, map(shutil.which, programs)), None)
    assert found, f"the map's tests need {programs[0]} on PATH; `make system-tools` installs it"
    return found


@pytest.fixture(scope="module")
def browser():
    """Not kept for the session: while Playwright runs, no other test could start an event loop."""
    with sync_playwright() as playwright:
        program = installed("chromium", "chromium-browser", "google-chrome")
        launched = playwright.chromium.launch(executable_path=program)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    """Driven by Mozilla's own client, because Playwright needs its own build or a newer one than Debian's."""
    scratch = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free_port = probe.getsockname()[1]
    driver = Marionette(
        app="fxdesktop",
        bin=installed("firefox-esr", "firefox"),
        port=free_port,
        headless=True,
        workspace=str(scratch),
        gecko_log=str(scratch),
        prefs={"network.dns.disabled": True, "network.proxy.type": 0},
    )
    driver.start_session()
    driver.timeout.script = 120
    yield driver
    driver.cleanup()


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """The map of a small project with one misspelled name."""
    project = Project(tmp_path_factory.mktemp("map") / "störe #1").write(SHOP)
    assert project.run("report", "-o", "my map.html", "--no-cache").returncode == 0
    return project.root / "my map.html"


@pytest.fixture
def visit(browser):
    """Opens a map from its file. Any script error, policy violation, dialog or request fails the test."""
    pages, trouble = [], []

    def open_page(path, address="", *, editor=False, width=1280, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        pages.append(page)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: trouble.append(error.stack))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on(
            "request", lambda request: request.url.startswith(path.as_uri()) or trouble.append(request.url)
        )
        if editor:
            page.add_init_script(EDITOR)
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


@pytest.fixture
def map_of(project, tmp_path, visit):
    """Writes files into `project`, and opens its map."""

    def open_map(files, *address, **options):
        result = project.write(files).run("report", "-o", tmp_path / "map.html")
        assert result.returncode == 0, result.stderr
        return visit(tmp_path / "map.html", *address, **options)

    return open_map


@pytest.fixture
def written(tmp_path):
    """The map of given declarations and findings, for pages that no small project would give."""

    def write(declarations, findings=(), title="project"):
        files = {}
        for found in declarations:
            files.setdefault(found.path, []).append(found)
        corpus = Corpus({path: FileSummary(tuple(own)) for path, own in files.items()})
        content = map_content(title, corpus, findings, Settings(), lambda path: True)
        (tmp_path / "map.html").write_text(render_page(content), "utf-8")
        return tmp_path / "map.html"

    return write


@pytest.fixture
def long_map(written):
    """144 handlers with long paths, of which the last 40 have a finding."""
    folder = "clients/src/main/java/org/example/common/security/oauthbearer/internals/secured"
    names = [f"{first}{second}Handler" for first in TOPICS for second in TOPICS]
    found = [Declaration(f"{folder}/{name}.java", 7, 14, name, name, "class", (), "java") for name in names]
    return written(found, [Finding(each, "word-order", "info", "A reason") for each in found[-40:]])
