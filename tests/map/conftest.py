import shutil

import pytest
from playwright.sync_api import sync_playwright

from support import SERIALIZERS, Project, python_classes

# The real panel defines this function before the page's scripts run, and allows one call.
EDITOR = """
window.posted = [];
window.acquireVsCodeApi = () => {
  delete window.acquireVsCodeApi;
  return { postMessage: (message) => window.posted.push(message) };
};
"""

SHOP = {
    "shop/api/serializers.py": SERIALIZERS + python_classes(["VoucherSeralizer"], "Serializer"),
    "shop/web/views.py": python_classes(["OrderListView", "OrderListViews", "OwnerListView", "HomeView"]),
    "shop/web/nested/forms.py": "class Outer:\n    class HomeView:\n        pass\n",
    "shop/website/errors.py": python_classes(["Zebra"]),
}


@pytest.fixture(scope="module")
def browser():
    """Not kept for the session: while Playwright runs, no other test could start an event loop."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert chromium, "the map's tests need Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """The map of a small project with one misspelled name."""
    project = Project(tmp_path_factory.mktemp("map") / "store").write(SHOP)
    assert project.run("report", "-o", "../shop.html", "--no-cache").returncode == 0
    return project.root.parent / "shop.html"


@pytest.fixture
def visit(browser):
    """Opens a map. Any script error, policy violation, dialog or request fails the test."""
    pages, trouble = [], []

    def open_page(path, *, editor=False, **options):
        page = browser.new_page(**{"viewport": {"width": 1280, "height": 800}, **options})
        pages.append(page)
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: trouble.append(error.stack))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
        if editor:
            page.add_init_script(EDITOR)
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


@pytest.fixture
def map_of(project, tmp_path, visit):
    """Writes files into `project`, and opens its map."""

    def open_map(files, **options):
        result = project.write(files).run("report", "-o", tmp_path / "map.html")
        assert result.returncode == 0, result.stderr
        return visit(tmp_path / "map.html", **options)

    return open_map
