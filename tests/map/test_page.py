"""What the views show, and what the filters leave of it."""

import pytest
from playwright.sync_api import expect

from support import SERIALIZERS, TOPICS, python_classes

WHITE, DARK = "rgb(255, 255, 255)", "rgb(20, 22, 27)"


def names_in(page, section):
    return page.get_by_role("region", name=section, exact=True).locator(".row .name")


def test_a_tile_is_sized_by_its_family_and_counts_the_exceptions(visit, shop):
    page = visit(shop)

    expect(page.locator(".tile b")).to_have_text(["…Serializer", "…View", "…Tests"])
    expect(page.locator(".tile").first.locator("small")).to_have_text("+ 1 exception")
    expect(page.locator(".tile").first.locator(".exception")).to_have_text("VoucherSeralizer")
    areas = page.locator(".tile").evaluate_all("(all) => all.map((it) => it.offsetWidth * it.offsetHeight)")
    assert [21 * area / sum(areas) for area in areas] == pytest.approx([12, 5, 4], rel=0.02)


def test_a_family_holds_its_own_classes_and_shows_its_convention_and_exceptions(visit, shop):
    page = visit(shop)

    page.locator(".tile", has_text="…Serializer").click()

    expect(page.locator("main h2")).to_have_text("…Serializer 12 classes")
    assert all(name.endswith("Serializer") for name in names_in(page, "Classes").all_text_contents())
    expect(names_in(page, "Exceptions")).to_have_text(["VoucherSeralizer"])
    expect(page.locator(".suggestion")).to_have_text("→ VoucherSerializer")
    page.get_by_role("link", name="Subclasses of Serializer end in Serializer").click()
    expect(page.locator(".counts")).to_have_text("12 of 13 follow it")
    expect(names_in(page, "Followers")).to_have_count(12)


def test_a_class_shows_its_place_its_convention_and_its_namesakes(visit, shop):
    page = visit(shop, "#view=classes")
    details = page.locator("#details")

    page.locator("main").get_by_role("link", name="VoucherSeralizer").click()
    expect(details.locator(".place")).to_have_text("shop/api/serializers.py:49")
    expect(details).to_contain_text("Exception to: Subclasses of Serializer end in Serializer")
    page.locator("main").get_by_role("link", name="HomeView").first.click()
    expect(details.locator(".place")).to_have_text(["shop/web/nested/forms.py:2", "shop/web/views.py:13"])


def test_search_keeps_only_names_that_hold_every_word(visit, shop):
    page = visit(shop)
    search, listed = page.get_by_role("searchbox"), page.locator(".row .name")

    search.fill("VIEW home")
    expect(listed).to_have_text(["HomeView", "HomeView"])
    search.fill("connector")
    expect(listed).to_have_text(["Connector"])
    search.fill("(.*")
    expect(page.locator("main h2")).to_have_text("0 classes")
    page.get_by_title("Clear the search").click()
    expect(page.locator(".tile")).to_have_count(3)


def test_a_folder_narrows_every_view_until_the_whole_project_is_asked_for(visit, shop):
    page = visit(shop, "#view=folders")

    page.get_by_role("link", name="shop/").click()
    expect(page.locator(".folder .name")).to_have_text(["api/", "web/", "website/"])
    page.get_by_role("link", name="web/").click()
    page.get_by_role("link", name="Families").click()
    page.locator(".tile").click()
    page.get_by_role("link", name="order 2").click()
    expect(names_in(page, "Classes")).to_have_text(["OrderListView", "OrderListsView"])

    page.get_by_role("link", name="Find in the whole project").click()

    expect(page.locator(".row .name")).to_have_text(
        ["OrderZebra", "OrderListView", "OrderListsView", "OrderSerializer"]
    )


def test_a_class_far_down_a_family_has_its_row(visit, long_map):
    page = visit(long_map, "#view=findings")
    page.locator(".row .name").last.click()

    page.locator("#details").get_by_role("link", name="…Handler 144").click()

    row = page.get_by_role("region", name="Classes").locator(".row:has([aria-current])")
    expect(row).to_contain_text("/SupplierSupplierHandler.java:7")
    expect(page.locator("main :focus")).to_be_in_viewport()


@pytest.mark.parametrize("width", [390, 700, 1280])
def test_no_view_is_wider_than_the_window_and_no_path_is_cut_off(visit, long_map, width):
    page = visit(long_map, width=width)
    overflowing = """() => [...document.querySelectorAll("html, .row, .place, .name, .card, h2")]
      .filter((it) => it.clientWidth && it.scrollWidth > it.clientWidth + 1
        || it.getBoundingClientRect().right > innerWidth)
      .map((it) => it.tagName + "." + it.className)"""

    for view in page.locator("#tabs a").all():
        view.click()
        assert page.evaluate(overflowing) == []
    page.get_by_role("link", name="…Handler").click()
    page.locator(".tree .name").first.click()
    expect(page.locator("#details .place")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(overflowing) == []


@pytest.mark.parametrize(("scheme", "first", "second"), [("light", WHITE, DARK), ("dark", DARK, WHITE)])
def test_the_theme_follows_the_system_until_switched(visit, shop, scheme, first, second):
    page = visit(shop, color_scheme=scheme)

    expect(page.locator("body")).to_have_css("background-color", first)
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", second)
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", second)


def test_an_editor_opens_classes_and_sets_the_theme(visit, shop):
    page = visit(shop, editor=True, color_scheme="light")

    page.get_by_role("link", name="VoucherSeralizer").click()
    page.locator("#details").get_by_role("link", name="…Serializer").click()
    page.get_by_role("searchbox").fill("homeview")
    page.get_by_text("shop/web/nested/forms.py:2").click()

    keys = "type", "path", "line", "column", "name", "qualifiedName"
    assert [tuple(map(message.get, keys)) for message in page.evaluate("posted")] == [
        (
            "open",
            "shop/api/serializers.py",
            49,
            7,
            "VoucherSeralizer",
            "shop.api.serializers.VoucherSeralizer",
        ),
        ("open", "shop/web/nested/forms.py", 2, 11, "HomeView", "shop.web.nested.forms.Outer.HomeView"),
    ]
    assert page.evaluate("location.hash") == ""
    themes = {
        "vscode-dark": DARK,
        "vscode-light": WHITE,
        "vscode-high-contrast": DARK,
        "vscode-high-contrast vscode-high-contrast-light": WHITE,
    }
    for theme, colour in themes.items():
        page.evaluate("(theme) => document.body.className = theme", theme)
        expect(page.locator("body")).to_have_css("background-color", colour)
    page.evaluate("document.documentElement.style.setProperty('--vscode-editor-background', '#fdf6e3')")
    expect(page.locator("body")).to_have_css("background-color", "rgb(253, 246, 227)")


def test_an_empty_project_says_so_in_every_view(map_of):
    page = map_of({"notes.txt": "nothing"})

    page.keyboard.press("ArrowDown")
    page.get_by_role("searchbox").press("Enter")

    headings = []
    for view in page.locator("#tabs a").all():
        view.click()
        headings.append(page.locator("main h2").text_content())
    assert headings == [
        "No classes were found here",
        *("0 conventions", "0 splits", "0 findings", "0 classes", "Folders 0 classes"),
    ]


def test_a_project_without_families_lists_its_classes(map_of):
    page = map_of({"a.py": python_classes(["_"])})

    expect(page.locator("main h2")).to_have_text("No families here")
    expect(page.locator("#summary")).to_have_text("1 class in 1 file")
    expect(page.locator(".place")).to_have_text("a.py:1")


def test_a_nested_project_is_said_to_be_left_out(map_of):
    page = map_of({"a.py": SERIALIZERS, "tools/clusterls.toml": "", "tools/b.py": SERIALIZERS})

    expect(page.locator("#summary")).to_have_text("12 classes in 1 file")
    expect(page.locator(".heading")).to_contain_text("Left out, as projects of their own: tools/")


def test_the_setting_that_a_split_offers_settles_it(map_of):
    names = [f"{topic}{'API' if at < 5 else 'Api'}Client" for at, topic in enumerate(TOPICS)]
    page = map_of({"a.py": python_classes(names)}, "#view=conventions")

    page.get_by_role("link", name="One word is spelt both Api and API").click()
    page.get_by_role("region", name="API", exact=True).get_by_role("button", name="Copy setting").click()
    page = map_of({"clusterls.toml": page.evaluate("String(getSelection())")}, "#view=findings")

    expect(page.get_by_role("link", name="Splits")).to_have_text("Splits 0")
    assert sorted(page.locator(".row .name").all_text_contents()) == names[5:]
