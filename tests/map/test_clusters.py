"""The page cuts and labels the forest itself, and must agree with `clusterls clusters`."""

import random
from itertools import product

import pytest
from playwright.sync_api import expect

from clusterls_engine.names.distance import lc_substring_distance, longest_common_substring
from support import TOPICS, python_classes

PAGE_CLUSTERS = """projectClusters().map(({members, labels}) => ({
  members: members.map((name) => name.text),
  labels: labels.map(([word]) => content.words[word]),
}))"""


def random_names(seed):
    chance = random.Random(seed)
    words = [*TOPICS[:6], "HTTP", "Of", "_", "2", "Café", "𐐀𐐨", "Ａａ", "View"]
    return {"A" + "".join(chance.choices(words, k=chance.randint(1, 4))) for _ in range(300)}


@pytest.mark.parametrize(
    ("names", "settings", "thresholds"),
    [
        pytest.param(random_names(1), "", ["0.2", "0.5"], id="defaults"),
        pytest.param(
            random_names(2), 'threshold = 0.625\ntypical-words = ["View", "of"]', ["0.3"], id="settings"
        ),
        pytest.param(
            [f"LongSharedName{a}{b}" for a, b in product("ABCDE", "xyz")], "", ["0.07"], id="k binds"
        ),
    ],
)
def test_clusters_and_labels_equal_the_command(project, map_of, names, settings, thresholds):
    page = map_of({"a.py": python_classes(sorted(names)), "clusterls.toml": settings})

    assert page.evaluate(PAGE_CLUSTERS) == project.json("clusters")["clusters"]
    for threshold in thresholds:
        page.get_by_label("Threshold").fill(threshold)
        assert page.evaluate(PAGE_CLUSTERS) == project.json("clusters", "--threshold", threshold)["clusters"]


def test_an_opened_cluster_shows_its_tree_labels_and_places(visit, shop):
    page = visit(shop)

    page.get_by_role("button", name="order list view: 3 names").click()

    expect(page.locator(".tree .name")).to_have_text(["OrderListView", "OrderListViews", "OwnerListView"])
    expect(page.locator(".tree mark")).to_have_text(["OrderListView", "OrderListView", "erListView"])
    expect(page.locator(".tree path")).to_have_count(2)
    expect(page.locator(".label")).to_have_text(["list 3", "order 2", "view 2"])
    expect(page.locator(".place")).to_have_text([f"shop/web/views.py:{line}" for line in (1, 5, 9)])


def test_the_slider_recuts_an_open_cluster_until_it_is_left(visit, shop):
    page = visit(shop)
    page.get_by_role("button", name="order list view: 3 names").click()

    page.get_by_label("Threshold").fill("0.1")

    expect(page.locator(".introduction p")).to_have_text("3 names, cut into 1 group and 1 alone")
    expect(page.locator(".tree .name")).to_have_text(["OrderListView", "OrderListViews"])
    page.get_by_role("button", name="All names").click()
    expect(page.get_by_label("Threshold")).to_have_value("0.35")


def test_a_long_chain_zooms_and_falls_into_readable_groups(map_of):
    chance = random.Random(3)
    letters = "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=2000))
    # Each name is a window on one text. Every twentieth window moves further than the others.
    chain = [letters[at + 3 * (at // 20) :][:16] for at in range(1000)]
    lone = [f"N{number}" for number in range(10, 99)]
    page = map_of({"a.py": python_classes(chain + lone)})

    page.get_by_role("button", name=": 1,000 names").click()
    expect(page.locator(".chart circle")).to_have_count(1000)
    drawn = page.locator(".chart circle").last.bounding_box()
    page.get_by_role("button", name="Zoom in").click()
    assert page.locator(".chart circle").last.bounding_box() != drawn

    page.get_by_role("button", name="Cut into readable groups").click()
    expect(page.locator(".introduction p")).to_have_text("1,000 names, cut into 50 groups and 0 alone")
    page.locator(".cards > .more").click()
    written = page.locator(".tree .name").evaluate_all(
        "(all) => all.map((name) => [name.textContent, name.querySelector('mark').textContent])"
    )
    assert sorted(name for name, _ in written) == sorted(chain)
    for name, marked in written:
        at = chain.index(name)
        near = [
            other for other in chain[max(at - 1, 0) : at + 2] if 0 < lc_substring_distance(name, other) < 0.25
        ]
        assert marked in [longest_common_substring(name, other) for other in near]
