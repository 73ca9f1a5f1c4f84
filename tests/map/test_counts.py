"""Every count on the page, beside what `scan`, `conventions` and `check` print."""

from collections import Counter
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from clusterls.text import counted
from clusterls_engine.names.words import split_words
from support import SERIALIZERS, TOPICS, Project, python_classes

# Goes to an address, presses every "Show more", and gives the texts of each selector. `unread` holds any
# other text with a digit, so a count that is added to the page fails this test until it is compared.
READ = """async ([address, selectors]) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  if (location.hash !== address) {
    location.hash = address;
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  }
  for (let more; (more = all(".more")[0]); ) more.click();
  // Names, paths and the rules' messages may hold digits. test_tree.py checks the forest.
  const known = [...selectors, "code, .name, .place, .note, .sample, .filter, .forest, output"].join();
  const hasDigit = (node) => node.nodeType === Node.TEXT_NODE && /\\d/.test(node.data);
  const unread = all("main *").filter((it) => !it.closest(known) && [...it.childNodes].some(hasDigit));
  const texts = (nodes) => nodes.map((it) => it.textContent.replace(/\\s+/g, " ").trim());
  return { unread: texts(unread), read: selectors.map((selector) => texts(all(selector))) };
}"""


def java_classes(folder, names, heading="class {}"):
    return {f"{folder}/{name}.java": f"{heading.format(name)} {{}}\n" for name in names}


FILES = {
    "clusterls.toml": '[[conventions]]\nwhen = { folder = "jobs" }\nprefix = "Run"\n',
    "api/serializers.py": SERIALIZERS + python_classes(["VoucherSeralizer", "Gift"], "Serializer"),
    "api/v2/serializers.py": python_classes(
        ["OrderSerializer", "RefundSerializer", "Serializer"], "Serializer"
    ),
    "api/clients.py": python_classes(
        f"{topic}{'Api' if at % 3 else 'API'}Client" for at, topic in enumerate(TOPICS)
    ),
    "api/tests/test_all.py": python_classes(f"{topic}SerializerTests" for topic in TOPICS[:4]),
    "api-docs/pages.py": python_classes(["DocsApiClient", "Zebra"]),
    "jobs/all.py": python_classes(["RunBackupTask", "RunPurgeTask", *TOPICS[:6]]),
    **java_classes("server/src/web", [f"{topic}Controller" for topic in TOPICS], "@Controller class {}"),
    **java_classes("server/src/web/old", ["Health"], "@Controller class {}"),
    **java_classes("server/src/io", ["LogSerializer"]),
    "desktop/Main.cs": "partial class MainController {}",
    "desktop/Main.Menu.cs": "partial class MainController {}",
}


@pytest.fixture(scope="module")
def mapped(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("counts")).write(FILES)
    assert project.run("report", "-o", "map.html", "--no-cache").returncode == 0
    return project


@pytest.fixture(params=["chromium", "firefox"])
def evaluate(request, mapped):
    path = mapped.root / "map.html"
    if request.param == "chromium":
        return request.getfixturevalue("visit")(path).evaluate
    firefox = request.getfixturevalue("firefox")
    firefox.navigate(path.as_uri())
    return lambda function, argument: firefox.execute_script(f"return ({function})(arguments[0])", [argument])


def places(classes):
    return sorted(f"{found['path']}:{found['line']}" for found in classes)


def classes_text(classes):
    return counted(len(classes), "class")


def label_of(convention):
    """The title of its family: a family has one word."""
    prefix, suffix = convention["prefix"], convention["suffix"]
    return f"…{split_words(suffix)[-1]}" if suffix else f"{split_words(prefix)[0]}…"


def score(convention):
    followers = len(convention["followers"])
    return f"{followers:,} of {followers + len(convention['exceptions']):,} follow it"


def plain(stated):
    return stated["message"].replace("`", "")


class Comparison:
    """The page, narrowed to `folder`, beside the commands' answers for that folder."""

    def __init__(self, evaluate, project, folder):
        self.evaluate, self.folder = evaluate, folder
        self.classes = project.json("scan", folder or ".")["declarations"]
        self.findings = project.json("check", folder or ".")["findings"]
        stated = project.json("conventions", folder or ".")
        self.conventions, self.splits = stated["conventions"], stated["splits"]

    def read(self, address, *selectors):
        """The texts of each selector, which must between them hold every count in the view."""
        fragment = "#" + urlencode(address | {"folder": self.folder})
        answer = self.evaluate(READ, [fragment, selectors])
        assert answer["unread"] == [], fragment
        return answer["read"]

    def family(self, title):
        """Its classes, exceptions and conventions."""
        word, end = title.strip("…").lower(), -title.startswith("…")
        named = [(found, split_words(found["name"])) for found in self.classes]
        members = [found for found, words in named if len(words) > 1 and words[end].lower() == word]
        conventions = [each for each in self.conventions if label_of(each).lower() == title.lower()]
        strays = {spot(found): found for each in conventions for found in each["places"]["exceptions"]}
        own = set(map(spot, members))
        return members, [found for at, found in strays.items() if at not in own], conventions

    def chip(self, title):
        return f"{title} {len(self.family(title)[0]):,}"

    def check_lists(self):
        tabs, heading, rows = self.read({"view": "classes"}, "#tabs .count", "main h2", ".place")
        assert tabs == [
            f"{len(each):,}" for each in (self.conventions, self.splits, self.findings, self.classes)
        ]
        assert (heading, sorted(rows)) == ([classes_text(self.classes)], places(self.classes))
        heading, rows = self.read({"view": "findings"}, "main h2", ".place")
        assert (heading, sorted(rows)) == ([counted(len(self.findings), "finding")], places(self.findings))

    def check_overview(self):
        """Gives the families' titles."""
        selectors = (
            ".tile b",
            ".tile p",
            ".chips:not(.rest) .chip",
            ".rest .chip",
            ".all",
            ".counts",
            ".form .count",
        )
        tiles, sizes, chips, rest, totals, scores, forms = self.read({}, *selectors)
        titles = tiles + [chip.split()[0] for chip in chips]
        for title, size in zip(tiles, sizes, strict=True):
            members, exceptions, _ = self.family(title)
            assert size == f"{len(members):,}" + f" + {counted(len(exceptions), 'exception')}" * bool(
                exceptions
            )
        assert chips == list(map(self.chip, titles[len(tiles) :]))
        housed = {spot(found) for title in titles for part in self.family(title)[:2] for found in part}
        left = len(self.classes) - len(housed)
        assert rest == [f"In no family {left:,}"] * bool(left)
        assert totals == [
            f"All {len(each):,} ›" for each in (self.conventions, self.splits, self.findings) if each
        ]
        assert [text.split()[0] for text in scores] == [
            score(each).split()[0] for each in self.conventions[:5]
        ]
        assert set(scores) <= set(map(score, self.conventions))
        assert forms == [f"{count:,}" for split in self.splits[:1] for count in split["forms"].values()]
        return titles

    def check_family(self, title):
        members, exceptions, conventions = self.family(title)
        selectors = "[aria-label=Classes] .place", "[aria-label=Exceptions] .place", ".counts", ".words .chip"
        heading, sections, rows, strays, scores, words = self.read(
            {"open": title}, "main h2", "h3", *selectors
        )
        names = {found["name"] for found in members}
        assert heading == [
            f"{title} {classes_text(members)}"
            + f", {counted(len(names), 'name')}" * (len(names) < len(members))
        ]
        parts = {"Conventions": conventions, "Exceptions": exceptions, "Classes": members}
        assert [text for text in sections if text != "Close names"] == titled(parts)
        assert (sorted(rows), sorted(strays)) == (places(members), places(exceptions))
        assert sorted(scores) == sorted(map(score, conventions))
        for word, count in map(str.split, words):
            assert count == f"{sum(word in found['name'].lower() for found in members):,}"

    def check_conventions(self):
        selectors = "main h2", "h3", ".convention .sentence", ".counts", ".others", ".form .count"
        heading, sections, sentences, scores, others, forms = self.read({"view": "conventions"}, *selectors)
        assert heading == [counted(len(self.conventions), "convention")]
        assert Counter(zip(sentences, scores, strict=True)) == Counter(
            (plain(each), score(each)) for each in self.conventions
        )
        unnamed = [len(each["exceptions"]) - 4 for each in self.conventions]
        assert sorted(others) == sorted(f"and {count:,} more" for count in unnamed if count > 0)
        assert forms == [f"{count:,}" for split in self.splits for count in split["forms"].values()]
        assert [text for text in sections if text.startswith("Splits")] == titled({"Splits": self.splits})
        languages = [text for text in sections if not text.startswith("Splits")]
        sizes = Counter(each["language"] for each in self.conventions).values()
        assert not languages or sorted(int(text.split()[-1]) for text in languages) == sorted(sizes)

        pages = []
        for item in self.links(".convention .sentence"):
            selectors = (
                "main h2",
                ".counts",
                "h3",
                "[aria-label=Followers] .place",
                "[aria-label=Exceptions] .place",
            )
            *texts, chips = self.read({"view": "conventions", "open": item}, *selectors, ".words .chip")
            pages.append(list(map(sorted, texts)))
            assert chips == [self.chip(chip.split()[0]) for chip in chips]
        expected = []
        for each in self.conventions:
            parts = {"Followers": each["places"]["followers"], "Exceptions": each["places"]["exceptions"]}
            expected.append(
                [[plain(each)], [score(each)], sorted(titled(parts)), *map(places, parts.values())]
            )
        assert sorted(pages) == sorted(expected)

    def check_splits(self):
        heading, forms = self.read({"view": "splits"}, "main h2", ".form .count")
        assert heading == [counted(len(self.splits), "split")]
        assert forms == [f"{count:,}" for split in self.splits for count in split["forms"].values()]
        for item, split in zip(self.links(".sentence"), self.splits, strict=True):
            selectors = "main h2", "h3 .count", "section:first-child .place", "section:last-child .place"
            heading, sizes, *rows = self.read({"view": "splits", "open": item}, *selectors)
            assert (heading, sizes) == ([plain(split)], [f"{count:,}" for count in split["forms"].values()])
            assert list(map(sorted, rows)) == list(map(places, split["places"].values()))

    def check_folders(self):
        selectors = "main h2 small", "h3", ".folder .name", ".folder .agreement", ".folder .chip"
        total, direct, folders, sizes, chips = self.read({"view": "folders"}, *selectors)
        assert total == [classes_text(self.classes)]
        above = f"{self.folder}/".lstrip("/")
        held = [
            [found for found in self.classes if found["path"].startswith(above + each)] for each in folders
        ]
        assert sizes == [f"{len(each):,}" for each in held]
        own = [found for found in self.classes if "/" not in found["path"].removeprefix(above)]
        assert direct == titled({"Directly in this folder": own})
        assert sum(map(len, held)) + len(own) == len(self.classes)
        for folder, chip in zip(self.links(".folder .chip", "folder"), chips, strict=True):
            title, count = chip.split()
            assert (
                count == f"{sum(found['path'].startswith(f'{folder}/') for found in self.family(title)[0]):,}"
            )

    def links(self, selector, key="open"):
        """One part of the address of each link."""
        script = """([selector, key]) => [...document.querySelectorAll(selector)]
          .map((it) => new URLSearchParams(it.hash.slice(1)).get(key))"""
        return self.evaluate(script, [selector, key])

    def check_all(self):
        self.check_lists()
        titles = self.check_overview()
        for title in titles:
            self.check_family(title)
        self.check_conventions()
        self.check_splits()
        self.check_folders()
        return titles


def spot(found):
    return found["path"], found["line"], found["column"]


def titled(parts):
    return [f"{title} {len(items):,}" for title, items in parts.items() if items]


def test_every_count_is_the_command_lines(evaluate, mapped):
    whole = Comparison(evaluate, mapped, "")

    assert set(whole.check_all()) == {"…Serializer", "…Controller", "…Client", "…Tests", "Run…"}
    assert all([whole.splits, whole.findings, len(whole.conventions) > 2])
    summary = evaluate("() => document.getElementById('summary').textContent", None)
    assert summary == f"{len(whole.classes)} classes in {len({each['path'] for each in whole.classes})} files"


@pytest.mark.parametrize("evaluate", ["chromium"], indirect=True)
@pytest.mark.parametrize("folder", ["api", "server/src/web/old"])
def test_under_a_folder_the_counts_are_the_command_lines_for_that_folder(evaluate, mapped, folder):
    assert Comparison(evaluate, mapped, folder).check_all()


def test_the_map_of_one_folder_has_that_folders_counts(visit, mapped, tmp_path):
    mapped.run("report", "api", "-o", tmp_path / "api.html")
    page = visit(tmp_path / "api.html")
    comparison = Comparison(page.evaluate, mapped, "api")

    expect(page.locator("#summary")).to_have_text(f"{len(comparison.classes)} classes in 4 files")
    assert comparison.check_all()
