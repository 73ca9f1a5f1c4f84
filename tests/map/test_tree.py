"""The spanning tree inside a family, beside a comparison of all pairs."""

import random
from itertools import combinations

import pytest
from playwright.sync_api import expect

from clusterls.model import Declaration
from clusterls_engine.names.distance import lc_substring_distance
from support import TOPICS

# A name hangs from the one before it in its list or, if it is the first, from the one that holds the list.
DRAWN = """(cards) => cards.map((card) => [...card.querySelectorAll("li")].map((stop) => [
  stop.firstChild.textContent,
  (stop.previousElementSibling ?? stop.parentNode.closest("li"))?.firstChild.textContent ?? null,
  stop.firstChild.querySelector("mark")?.textContent ?? "",
]))"""


def family_of(stems):
    names = [f"{stem}Task" for stem in stems]
    return [
        Declaration("a.py", line, 7, name, name, "class", (), "python") for line, name in enumerate(names, 1)
    ]


def drawn_trees(page):
    while (more := page.locator(".forest .more")).count():
        more.first.click()
    return page.locator(".tree").evaluate_all(DRAWN)


def kruskal(stems, threshold):
    """The groups of two or more, and the total length of their edges."""
    group_of, length = {stem: frozenset([stem]) for stem in stems}, 0
    for distance, a, b in sorted((lc_substring_distance(a, b), a, b) for a, b in combinations(stems, 2)):
        if distance <= threshold and group_of[a] != group_of[b]:
            joined = group_of[a] | group_of[b]
            group_of |= dict.fromkeys(joined, joined)
            length += distance
    return {group for group in group_of.values() if len(group) > 1}, length


def test_the_drawn_trees_are_the_minimum_spanning_forest_of_the_stems(visit, written):
    chance = random.Random(1)
    words = [*TOPICS[:8], "Café", "𐐀𐐨", "View"]
    stems = sorted({"".join(chance.choices(words, k=chance.randint(1, 3))) for _ in range(90)})
    page = visit(written(family_of(stems)), "#open=…Task")

    for threshold in (0.35, 0.2, 0.5, 0.7):
        page.get_by_label("Threshold").fill(str(threshold))
        trees = drawn_trees(page)

        groups, length = kruskal(stems, threshold)
        assert {frozenset(name[:-4] for name, _, _ in tree) for tree in trees} == groups
        edges = [(name[:-4], above[:-4], marked) for tree in trees for name, above, marked in tree if above]
        assert sum(lc_substring_distance(a, b) for a, b, _ in edges) == pytest.approx(length)
        for a, b, marked in edges:
            assert marked in a
            assert marked in b
            assert 1 - len(marked) / max(len(a), len(b)) == pytest.approx(lc_substring_distance(a, b))
        expect(page.locator(".cut span")).to_contain_text(
            f"{sum(map(len, groups))} names in {len(groups)} group"
        )
        expect(page.locator(".tree > small")).to_have_text([f"{len(tree)} names" for tree in trees])


def test_a_long_chain_stays_narrow_and_falls_into_readable_groups(visit, written):
    chance = random.Random(3)
    letters = "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=1000))
    # Each name is a window on one text. Every twentieth window moves further than the others.
    chain = [letters[at + 3 * (at // 20) :][:16] for at in range(300)]
    page = visit(written(family_of(chain)), "#open=…Task", width=390)

    assert list(map(len, drawn_trees(page))) == [300]
    expect(page.locator(".tree ul ul ul")).to_have_count(0)
    page.get_by_role("button", name="Cut into readable groups").click()

    expect(page.locator(".cut")).to_have_text("300 names in 15 groups")
    expect(page.get_by_label("Threshold")).to_have_value("0.24")
