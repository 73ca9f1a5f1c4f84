"""Names and paths stay text, and the page runs nothing but its own scripts."""

from playwright.sync_api import expect

from clusterls.config import Settings
from clusterls.model import Declaration, Finding
from clusterls.output.map.content import map_content
from clusterls.output.map.page import render_page
from support import python_classes

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>\"'&amp;${title}$style"


def test_markup_in_any_field_is_shown_as_written(tmp_path, visit):
    names = [f"{MARKUP}One", f"{MARKUP}Two", "Yak", "Zebra"]
    found = [
        Declaration(f"{MARKUP}.py", line, 1, name, name, MARKUP, (), "python")
        for line, name in enumerate(names, 1)
    ]
    finding = Finding(found[0], MARKUP, "warning", f"`{MARKUP}` and {MARKUP}", MARKUP)
    path = tmp_path / "map.html"
    path.write_text(render_page(map_content(MARKUP, found, [finding], Settings())), "utf-8")
    page = visit(path)

    page.locator(".row").click()

    assert page.title().startswith(MARKUP)
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator(".tree .name")).to_have_text(names[:2])
    expect(page.locator(".finding code")).to_have_text([f"→ {MARKUP}", MARKUP])
    expect(page.locator(".place")).to_have_text(f"{MARKUP}.py:1")
    expect(page.locator("img")).to_have_count(0)


def test_odd_files_and_names_reach_the_editor_unchanged(map_of):
    path = "<b>bold & 'quoted'/</script>/naïve #1 %20.py"
    page = map_of({path: python_classes(["__proto__", "constructor", "ToConstructor", "注文"])}, editor=True)

    expect(page.locator(".row code")).to_have_text(["ToConstructor", "__proto__", "constructor", "注文"])
    page.locator(".row").last.click()

    assert page.evaluate("posted") == [{"type": "open", "path": path, "line": 13, "column": 7}]


def test_the_policy_stops_a_script_that_is_not_the_pages_own(browser, shop, tmp_path):
    altered = tmp_path / "altered.html"
    extra = "<script>document.title = 'ran'</script></body>"
    altered.write_text(shop.read_text("utf-8").replace("</body>", extra), "utf-8")

    with browser.new_page() as page:
        page.goto(altered.as_uri())
        expect(page.locator(".tile").first).to_be_visible()
        assert page.title() == "store · naming map"
