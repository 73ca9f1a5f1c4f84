"""What browsers do differently: history, focus, the clipboard and layout."""

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys

SEEN = "return [document.body.innerText, [...document.querySelectorAll('input')].map((it) => it.value)]"


@pytest.fixture
def load(firefox):
    def load_page(path, address=""):
        firefox.navigate("about:blank")
        firefox.set_window_rect(width=1280, height=900)
        firefox.navigate(path.as_uri() + address)
        return lambda selector: firefox.find_element(By.CSS_SELECTOR, selector)

    return load_page


def press(firefox, *keys):
    for key in keys:
        firefox.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()


def test_reload_back_and_forward_give_the_same_view(firefox, load, shop):
    find = load(shop)
    find("#search").send_keys("list")
    searched = firefox.execute_script(SEEN)
    find(".chips .chip").click()
    press(firefox, "]", "]")
    find(".tree .name").click()
    cut = firefox.execute_script(SEEN)
    assert cut[1] == ["list", "0.37"]

    firefox.refresh()
    assert firefox.execute_script(SEEN) == cut
    for steps, expected in [(-2, searched), (2, cut)]:
        firefox.execute_script("history.go(arguments[0])", [steps])
        Wait(firefox, timeout=20).until(lambda _, expected=expected: firefox.execute_script(SEEN) == expected)


def test_a_path_is_copied_and_its_row_regained_by_keyboard(firefox, load, shop):
    find = load(shop, "#view=findings")

    press(firefox, Keys.ARROW_DOWN, Keys.ENTER, Keys.TAB, Keys.ENTER)
    assert firefox.get_active_element().text == "Copied"
    press(firefox, Keys.ESCAPE)
    assert firefox.get_active_element().text == "VoucherSeralizer"
    find("#search").send_keys(Keys.CONTROL, "v")

    assert find("#search").get_property("value") == "shop/api/serializers.py:49"


def test_tiles_are_in_proportion_and_the_theme_switches(firefox, load, shop):
    find = load(shop, "#theme=light")

    boxes = [tile.rect for tile in firefox.find_elements(By.CSS_SELECTOR, ".tile")]
    areas = [box["width"] * box["height"] for box in boxes]
    assert [21 * area / sum(areas) for area in areas] == pytest.approx([12, 5, 4], rel=0.02)
    light = find(".tile").value_of_css_property("background-color")
    find("#theme").click()
    assert find("body").value_of_css_property("background-color") == "rgb(20, 22, 27)"
    assert find(".tile").value_of_css_property("background-color") != light


def test_in_a_narrow_window_an_opened_finding_keeps_its_row_in_sight(firefox, load, long_map):
    find = load(long_map, "#view=findings")
    firefox.set_window_rect(width=500, height=800)

    find(".row:nth-child(25) .name").click()

    row, details, is_too_wide = firefox.execute_script(
        """const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        return [box("main [aria-current]").bottom, box("#details").top,
          document.documentElement.scrollWidth > innerWidth]"""
    )
    assert 0 < row < details
    assert not is_too_wide
