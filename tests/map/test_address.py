"""The address holds the whole state, and leaving a page never loses the reader's place."""

import pytest
from playwright.sync_api import expect

SEEN = """() => [
  document.body.innerText,
  [...document.querySelectorAll("input")].map((input) => input.value),
  getComputedStyle(document.body).colorScheme,
]"""


def hash_of(page):
    return page.evaluate("location.hash")


def travel(page, steps):
    """Back or Forward. The page's own listener was added first, so it has drawn when this one runs."""
    page.evaluate(
        "(steps) => new Promise((done) => (addEventListener('popstate', () => done()), history.go(steps)))",
        steps,
    )


def test_a_reload_or_a_sent_address_gives_the_same_view(visit, long_map):
    page = visit(long_map, "#view=folders")
    page.locator(".folder .name").click()
    page.get_by_role("searchbox").fill("er")
    page.get_by_role("link", name="Families").click()
    page.get_by_role("link", name="…Handler 144").click()
    page.get_by_label("Threshold").fill("0.45")
    page.get_by_role("link", name="Show more (44 left)").click()
    page.get_by_role("button", name="Switch between light and dark").click()
    page.locator(".row .name").last.click()
    seen = page.evaluate(SEEN)
    assert seen[1:] == [["er", "0.45"], "dark"]

    page.reload()
    assert page.evaluate(SEEN) == seen
    expect(page.locator("main [aria-current]").first).to_be_in_viewport()
    assert visit(long_map, hash_of(page)).evaluate(SEEN) == seen


def test_back_and_forward_keep_the_search_and_the_cut(visit, shop):
    page = visit(shop)
    seen = [page.evaluate(SEEN)]
    page.get_by_role("searchbox").press_sequentially("list")
    seen.append(page.evaluate(SEEN))
    page.get_by_role("link", name="…View 3").click()
    page.get_by_label("Threshold").fill("0.6")
    seen.append(page.evaluate(SEEN))
    page.get_by_role("link", name="Findings").click()
    seen.append(page.evaluate(SEEN))

    for steps, expected in [(-1, 2), (-1, 1), (-1, 0), (1, 1), (1, 2), (1, 3)]:
        travel(page, steps)
        assert page.evaluate(SEEN) == seen[expected]


def test_a_link_leads_where_its_address_does(visit, shop):
    page = visit(shop, "#folder=shop")
    tile = page.locator(".tile").first
    address = tile.get_attribute("href")

    tile.click()

    assert hash_of(page) == address == "#open=%E2%80%A6Serializer&folder=shop"


def test_a_cut_stays_with_its_family(visit, shop):
    page = visit(shop, "#open=…View")
    page.get_by_label("Threshold").fill("0.1")

    page.get_by_role("link", name="Findings").click()
    page.get_by_role("link", name="VoucherSeralizer").click()
    page.locator("#details").get_by_role("link", name="…Serializer").click()

    expect(page.get_by_label("Threshold")).to_have_value("0.35")
    assert "threshold" not in hash_of(page)


@pytest.mark.parametrize(
    ("address", "heading"),
    [
        ("#open=…Gone", "This map has no such page"),
        ("#view=constructor", "This map has no such page"),
        ("#view=findings&open=x", "This map has no such page"),
        ("#folder=gone", "No classes were found here"),
        ("#open=…View&threshold=x&class=gone.py:1:1&more=%&theme=x", "…View 5 classes, 4 names"),
    ],
)
def test_an_outdated_or_mistyped_address_still_gives_a_page(visit, shop, address, heading):
    expect(visit(shop, address).locator("h2")).to_have_text(heading)


def test_on_a_phone_an_opened_finding_keeps_its_row_in_sight(visit, long_map):
    page = visit(long_map, "#view=findings", width=390)
    name = page.locator("main .row .name").nth(25)
    name.evaluate("(it) => it.scrollIntoView({block: 'end'})")

    name.click()

    details, row = page.locator("#details").bounding_box(), name.bounding_box()
    assert 0 < row["y"] < row["y"] + row["height"] < details["y"]
    page.get_by_role("link", name="Close").click()
    assert name.bounding_box() == row


def test_a_page_comes_back_as_it_was_left(visit, long_map):
    page = visit(long_map, "#view=classes", width=390)
    page.get_by_role("link", name="Show more").click()
    name = page.locator("main .row .name").nth(110)
    name.click()
    row = name.bounding_box()

    page.locator("#details").get_by_role("link", name="…Handler").click()
    travel(page, -1)

    expect(name).to_be_focused()
    assert name.bounding_box() == pytest.approx(row, abs=1)
