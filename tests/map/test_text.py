"""Names and paths stay text, and the page runs nothing but its own scripts."""

from playwright.sync_api import expect

from clusterls.model import Declaration, Finding
from support import python_classes

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>\"'&amp;${title}$style"


def test_markup_in_any_field_is_shown_as_written(visit, written):
    names = [f"{MARKUP}{word}Task" for word in ("One", "Two", "Six", "Ten")]
    found = [
        Declaration(f"{MARKUP}/a.py", line, 1, name, name, MARKUP, (), "python")
        for line, name in enumerate(names, 1)
    ]
    finding = Finding(found[0], MARKUP, "warning", f"`{MARKUP}` and {MARKUP}", MARKUP)
    page = visit(written(found, [finding], MARKUP))

    for view in page.locator("#tabs a").all()[::-1]:
        view.click()
        expect(page.locator("img")).to_have_count(0)
    page.locator(".tile", has_text="…Task").click()
    page.locator(".row .name").first.click()
    page.reload()

    assert page.title().startswith(MARKUP)
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert sorted(page.locator(".tree .name").all_text_contents()) == sorted(names)
    expect(page.locator("#details .note code")).to_have_text([f"→ {MARKUP}", MARKUP])
    expect(page.locator("#details .place")).to_have_text(f"{MARKUP}/a.py:1")
    page.get_by_role("searchbox").fill(MARKUP)
    expect(page.locator(".filter")).to_have_text(f"“{MARKUP}” ✕")
    expect(page.locator("img")).to_have_count(0)


def test_odd_files_and_names_reach_the_editor_unchanged(map_of):
    path = "<b>bold & 'quoted'/</script>/naïve #1 %20.py"
    names = ["__proto__", "constructor", "ToConstructor", "注文"]
    page = map_of({path: python_classes(names)}, "#view=classes", editor=True)

    expect(page.locator(".row .name")).to_have_text(names)
    page.locator(".row .name").last.click()

    assert [(each["path"], each["line"], each["name"]) for each in page.evaluate("posted")] == [
        (path, 13, "注文")
    ]


def test_the_policy_stops_a_script_that_is_not_the_pages_own(browser, shop, tmp_path):
    altered = tmp_path / "altered.html"
    extra = "<script>document.title = 'ran'</script></body>"
    altered.write_text(shop.read_text("utf-8").replace("</body>", extra), "utf-8")

    with browser.new_page() as page:
        page.goto(altered.as_uri())
        expect(page.locator(".tile").first).to_be_visible()
        assert page.title() == "störe #1 · naming map"
