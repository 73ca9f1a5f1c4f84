"""Finding one's way around the page."""

import random
import string

import pytest
from playwright.sync_api import expect

from support import SERIALIZERS, python_classes

WHITE, DARK = "rgb(255, 255, 255)", "rgb(20, 22, 27)"


def listed(page):
    return page.locator(".row .line code")


def test_the_overview_is_sized_by_members_and_marked_by_findings(visit, shop):
    page = visit(shop)

    expect(page.locator(".heading b").first).to_have_text("serializer")
    trio = page.get_by_role("button", name="order list view: 3 names").bounding_box()
    single = page.get_by_role("button", name="HomeView: 1 name").bounding_box()
    assert trio["width"] * trio["height"] == pytest.approx(3 * single["width"] * single["height"], rel=0.05)
    expect(page.locator(".tile:has(.mark.warning)")).to_have_accessible_name(
        "VoucherSeralizer: 1 name, 1 finding"
    )


def test_a_finding_leads_to_its_name_and_back_returns(visit, shop):
    page = visit(shop)
    finding = page.locator(".row")

    for text in ("→ VoucherSerializer", "misspelled-word", "shop/api/serializers.py:49"):
        expect(finding).to_contain_text(text)
    finding.hover()
    expect(page.locator(".pointed")).to_have_text("VoucherSeralizer")
    finding.click()
    expect(page.locator(".name[aria-current]")).to_have_text("VoucherSeralizer")
    page.go_back()
    expect(page.locator(".heading b").first).to_have_text("serializer")


def test_search_finds_names_and_labels(visit, shop):
    page = visit(shop)
    search = page.get_by_role("searchbox")

    search.fill("VIEW home")
    expect(listed(page)).to_have_text(["HomeView", "HomeView"])
    search.fill("order")
    expect(listed(page)).to_have_text(["OrderListView", "OrderListViews", "OrderSerializer", "OwnerListView"])
    search.fill("(.*")
    page.get_by_role("button", name="Show all names").click()
    expect(listed(page)).to_have_count(20)


def test_the_folder_filter_narrows_the_map_and_the_lists(visit, shop):
    page = visit(shop)
    page.get_by_role("tab", name="Folders").click()

    page.get_by_role("button", name="shop/").click()
    expect(page.locator(".folder span")).to_have_text(["api/", "web/", "website/"])
    page.get_by_role("button", name="web/").click()

    expect(page.get_by_role("tab")).to_have_text(["Findings 0", "Classes 6", "Folders"])
    expect(page.locator(".tile")).to_have_count(3)
    page.get_by_title("Remove this filter").click()
    expect(page.get_by_role("tab").first).to_have_text("Findings 1")


def test_everything_works_from_the_keyboard(visit, shop):
    page = visit(shop)
    focused, press = page.locator(":focus"), page.keyboard.press

    press("ArrowRight")
    start = focused.bounding_box()
    press("ArrowRight")
    assert focused.bounding_box()["x"] >= start["x"] + start["width"] - 1
    press("Enter")
    expect(page.locator("h2")).to_be_visible()
    press("Escape")
    expect(page.locator("h2")).to_have_count(0)

    press("/")
    page.keyboard.type("zebra")
    press("Enter")
    expect(page.locator("h2")).to_have_text("Zebra")
    press("Escape")
    press("[")
    expect(page.get_by_label("Threshold")).to_have_value("0.34")

    page.get_by_role("tab", name="Findings").focus()
    press("ArrowRight")
    press("Enter")
    expect(focused).to_have_attribute("aria-selected", "true")
    press("ArrowDown")
    expect(focused).to_contain_text("Zebra")


@pytest.mark.parametrize(("scheme", "first", "second"), [("light", WHITE, DARK), ("dark", DARK, WHITE)])
def test_the_theme_follows_the_system_until_switched(visit, shop, scheme, first, second):
    page = visit(shop, color_scheme=scheme)

    expect(page.locator("body")).to_have_css("background-color", first)
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", second)


def test_an_editor_opens_classes_and_sets_the_theme(visit, shop):
    page = visit(shop, editor=True, color_scheme="light")

    page.locator(".row").click()
    page.get_by_role("searchbox").fill("homeview")
    page.locator(".row", has_text="forms.py").click()
    page.locator(".card .name").click()

    assert page.evaluate("posted") == [
        {"type": "open", "path": "shop/api/serializers.py", "line": 49, "column": 7},
        {"type": "open", "path": "shop/web/nested/forms.py", "line": 2, "column": 11},
        {"type": "open", "path": "shop/web/nested/forms.py", "line": 2, "column": 11},
    ]
    themes = {
        "vscode-dark": DARK,
        "vscode-light": WHITE,
        "vscode-high-contrast": DARK,
        "vscode-high-contrast vscode-high-contrast-light": WHITE,
    }
    for theme, colour in themes.items():
        page.evaluate("(theme) => document.body.className = theme", theme)
        expect(page.locator("body")).to_have_css("background-color", colour)


def test_paging_through_rarer_endings_reaches_every_name_on_a_narrow_screen(map_of):
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=6)).title() for _ in range(80)]
    names = {chance.choice(words) + chance.choice(words[: chance.randint(1, 80)]) for _ in range(200)}
    page = map_of({"a.py": python_classes(sorted(names))}, viewport={"width": 375, "height": 700})

    counts = page.locator(".heading span").all_text_contents()
    expect(page.locator(".tail")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    while page.locator(".tail").count():
        page.locator(".tail").click()
        counts += page.locator(".heading span").all_text_contents()

    assert sum(map(int, counts)) == len(names)


def test_an_empty_project_says_so(map_of):
    page = map_of({"notes.txt": "nothing"})

    page.keyboard.press("ArrowDown")
    page.get_by_role("searchbox").press("Enter")

    expect(page.locator("#stage")).to_have_text("No classes were found here.")


def test_a_single_class_can_be_opened(map_of):
    page = map_of({"a.py": "class _: ..."})

    page.locator(".tile").click()

    expect(page.locator("#summary")).to_have_text("1 class · 1 name in 1 cluster, 1 alone")
    expect(page.locator(".place")).to_have_text("a.py:1")


def test_the_list_of_findings_stays_while_each_is_visited(map_of):
    typos = ["VoucherSeralizer", "WalletSerialzer"]
    page = map_of({"a.py": SERIALIZERS + python_classes(typos, "Serializer")})

    page.locator(".row").first.click()
    expect(page.locator("h2")).to_have_text(typos[0])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")

    expect(page.locator("h2")).to_have_text(typos[1])
    expect(listed(page)).to_have_text(typos)
