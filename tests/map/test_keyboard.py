from playwright.sync_api import expect


def test_a_row_is_opened_and_left_without_losing_the_place(visit, long_map):
    page = visit(long_map, "#view=findings")
    names, press = page.locator("main .row .name"), page.keyboard.press
    names.nth(20).focus()

    press("Enter")
    expect(page.locator("#details")).to_be_focused()
    press("Escape")
    expect(names.nth(20)).to_be_focused()

    press("Enter")
    press("ArrowDown")
    press("Enter")
    expect(page.locator("#details h2 code")).to_have_text(names.nth(21).text_content())


def test_a_path_is_copied_without_a_mouse(visit, shop):
    page = visit(shop, "#view=findings")

    for key in ("ArrowDown", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_text("Copied")
    page.keyboard.press("/")
    page.keyboard.press("ControlOrMeta+v")

    expect(page.get_by_role("searchbox")).to_have_value("shop/api/serializers.py:49")


def test_arrows_move_between_tiles_and_escape_returns_to_the_one_opened(visit, shop):
    page = visit(shop)
    tiles, press = page.locator(".tile"), page.keyboard.press

    press("ArrowRight")
    expect(tiles.first).to_be_focused()
    press("ArrowRight")
    press("Enter")
    expect(page.locator("main h2")).to_be_focused()
    press("[")
    expect(page.get_by_label("Threshold")).to_have_value("0.34")
    page.get_by_label("Threshold").focus()
    press("ArrowRight")
    press("ArrowRight")
    expect(page.locator("output")).to_have_text("0.36")
    press("Escape")

    expect(tiles.nth(1)).to_be_focused()


def test_search_opens_its_first_result_and_escape_undoes_one_thing_at_a_time(visit, shop):
    page = visit(shop, "#folder=shop")

    page.keyboard.press("/")
    page.keyboard.type("order")
    page.keyboard.press("Enter")

    expect(page.locator("#details h2 code")).to_have_text("OrderZebra")
    for address in ("#folder=shop&search=order", "#folder=shop", ""):
        page.keyboard.press("Escape")
        assert page.evaluate("location.hash") == address


def test_show_more_moves_on_to_the_first_new_row(visit, long_map):
    page = visit(long_map, "#view=classes")

    page.get_by_role("link", name="Show more").press("Enter")

    expect(page.locator(".row .name").nth(100)).to_be_focused()
