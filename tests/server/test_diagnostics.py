import os
import random
import re
import shutil

import pytest

from lsp import CAPABILITIES, Client
from misspelt import USERS, managers_in
from support import SERIALIZERS, TOPICS, Project, posix_only, python_classes

TYPO, OTHER_TYPO = "WishlistSerialzer", "GiftSerialiezr"


def checked(project):
    findings = project.json("check", "--no-cache")["findings"]
    return sorted(
        (project.root / each["path"], each["line"], each["name"], each["rule"]) for each in findings
    )


def test_closed_files_get_the_findings_of_check(client, shop):
    client.start(shop.root).ready()
    (diagnostic,) = client.diagnostics[shop.root / "shop/wishlist.py"]
    (finding,) = shop.json("check")["findings"]
    assert (diagnostic["code"], diagnostic["severity"], diagnostic["source"]) == (
        "misspelled-word",
        2,
        "clusterls",
    )
    assert diagnostic["message"] == finding["message"]
    assert diagnostic["range"] == {"start": {"line": 0, "character": 6}, "end": {"line": 0, "character": 23}}
    assert (
        diagnostic["relatedInformation"][0]["location"]["uri"] == (shop.root / "shop/serializers.py").as_uri()
    )
    client.wait(lambda: any(each["value"]["kind"] == "end" for each in client.sent("$/progress")))
    assert "diagnosticProvider" not in client.initialized["capabilities"]


def test_a_restart_shows_the_same_from_the_cache(shop):
    for _ in range(2):
        with Client() as client:
            assert client.start(shop.root, capabilities={}).ready().problems() == checked(shop) != []
            assert client.sent("$/progress") == []


def test_hints_are_for_open_files_and_can_be_switched_off(client, store):
    # Whether a finding is likely enough for more than a hint is up to the weights, so the settings decide.
    store.write({"clusterls.toml": 'severity = { missing-label = "hint" }'})
    file = store.root / "data/voucher.py"
    client.start(store.root).ready()
    assert file not in client.diagnostics
    assert client.edit(store.root / "data/repositories.py") == []
    [hint] = client.edit(file)
    assert (hint["severity"], hint["data"]["suggestion"]) == (4, "VoucherRepository")
    client.notify("workspace/didChangeConfiguration", settings={"clusterls": {"hints": False}})
    client.wait(lambda: client.diagnostics[file] == [])
    client.notify("workspace/didChangeConfiguration", settings={"clusterls": {"hints": True}})
    client.wait(lambda: client.diagnostics[file])
    client.close(file)
    client.wait(lambda: client.diagnostics[file] == [])


def test_the_baseline_hides_what_it_holds_and_its_damage_is_told(client, shop):
    file = shop.root / "shop/wishlist.py"
    client.start(shop.root).wait_for_names(TYPO)
    shop.run("baseline")
    client.wait_for_names()
    assert client.edit(file, "\n\n" + file.read_text()) == []
    client.edit(file, file.read_text() + python_classes([OTHER_TYPO], "Serializer"))
    client.wait_for_names(OTHER_TYPO)
    shop.write({"clusterls-baseline.json": "{"})
    client.wait_for_names(OTHER_TYPO, TYPO)
    (message,) = client.sent("window/showMessage")
    assert "the baseline is damaged" in message["message"]


def test_a_word_that_becomes_a_dependency_is_no_longer_reported(client, shop):
    client.start(shop.root).wait_for_names(TYPO)
    shop.write({"requirements.txt": "serialzer\n"})
    client.wait(lambda: all(rule != "misspelled-word" for *_, rule in client.problems()))
    assert client.problems() == checked(shop)


def test_unsaved_edits_count_until_the_file_is_closed(client, shop):
    file = shop.root / "shop/wishlist.py"
    client.start(shop.root).ready()
    client.edit(file, python_classes(["WishlistSerializer"], "Serializer"))
    assert client.problems() == []
    client.edit(file, "\n\n" + python_classes([OTHER_TYPO], "Serializer"))
    assert client.problems() == [(file, 3, OTHER_TYPO, "misspelled-word")]
    client.close(file)
    client.wait_for_names(TYPO)


def test_an_unclosed_string_does_not_hide_later_classes(client, shop):
    file = shop.root / "shop/wishlist.py"
    client.start(shop.root).ready()
    client.edit(file, 'x = """\n' + file.read_text())
    assert client.problems() == [(file, 2, TYPO, "misspelled-word")]
    client.edit(file, 'x = """\n' + file.read_text() + '"""\n')
    assert client.problems() == []


def test_typing_a_class_key_by_key_in_a_new_file(client, shop):
    file, text = shop.root / "shop/new.py", "class GiftSerialzer(Serializer):\n    pass"
    client.start(shop.root)
    for length in range(len(text) + 1):
        client.edit(file, text[:length])
        client.at("completion", file, 0, length)
    client.wait_for_names("GiftSerialzer", TYPO)
    assert client.sent("window/showMessage") == []


@pytest.mark.parametrize(("encoding", "start"), [("utf-8", 20), ("utf-16", 17), ("utf-32", 16)])
def test_the_range_is_the_name_in_each_encoding(client, project, encoding, start):
    project.write(
        {"A.java": "//\f\u2028\r\n/* é 😀 */ class UserManagr {}", **managers_in("java", "class %s {}")}
    )
    client.start(project.root, capabilities={"general": {"positionEncodings": [encoding]}}).ready()
    span = client.diagnostics[project.root / "A.java"][0]["range"]
    assert span == {"start": {"line": 1, "character": start}, "end": {"line": 1, "character": start + 10}}


def test_changes_on_disk_are_noticed_without_a_watcher(client, shop):
    shop.write({"more/gift.py": python_classes([OTHER_TYPO], "Serializer")})
    client.start(shop.root).wait_for_names(TYPO, OTHER_TYPO)
    (shop.root / "shop/wishlist.py").rename(shop.root / "shop/moved.py")
    client.wait(lambda: shop.root / "shop/moved.py" in client.diagnostics)
    assert client.problems() == checked(shop)
    shutil.rmtree(shop.root / "shop")
    client.wait_for_names()


def test_a_file_that_is_deleted_while_open_counts_only_with_unsaved_changes(client, shop):
    file = shop.root / "shop/wishlist.py"
    text = file.read_text()
    client.start(shop.root).edit(file)
    file.unlink()
    client.wait_for_names()
    client.edit(file, text + "\n")
    client.wait_for_names(TYPO)


def test_a_half_typed_config_gives_one_message_and_then_applies(client, shop):
    client.start(shop.root).wait_for_names(TYPO)
    shop.write({"clusterls.toml": "allow-words = ["})
    client.wait(lambda: client.sent("window/showMessage"))
    shop.write({"shop/gift.py": python_classes([OTHER_TYPO], "Serializer")})
    client.wait_for_names(TYPO, OTHER_TYPO)
    shop.write({"clusterls.toml": 'allow-words = ["serialzer"]'})
    client.wait_for_names(OTHER_TYPO)
    (message,) = client.sent("window/showMessage")
    assert "clusterls.toml" in message["message"]


def test_an_excluded_or_ignored_file_gets_nothing_when_opened(client, shop):
    shop.write({"clusterls.toml": 'exclude = ["wishlist.py"]', ".gitignore": "b.py", "b.py": USERS})
    client.start(shop.root).ready()
    assert client.edit(shop.root / "shop/wishlist.py") == client.edit(shop.root / "b.py") == []


def test_folders_above_inside_and_beside_a_project(client, shop, tmp_path):
    other = Project(tmp_path / "other").write({"clusterls.toml": "", "a.py": USERS})
    client.start(shop.root / "shop").wait_for_names(TYPO)

    def change(**event):
        folders = {
            key: [{"uri": path.as_uri(), "name": ""} for path in event.get(key, [])]
            for key in ("added", "removed")
        }
        client.notify("workspace/didChangeWorkspaceFolders", event=folders)

    change(added=[tmp_path, shop.root])
    client.wait(lambda: client.problems() == sorted(checked(shop) + checked(other)))
    client.wait(lambda: client.sent("clusterls/status")[-1]["classes"] == 26)
    change(removed=[tmp_path, shop.root, shop.root / "shop"], added=[other.root])
    client.wait_for_names("UserManagr")


@pytest.mark.parametrize("folder", ["", "shop", "nested"])
def test_the_status_counts_what_check_counts(client, shop, folder):
    part = "partial class Cart {}"
    shop.write({"A.cs": part, "B.cs": part, "nested/clusterls.toml": "", "nested/a.py": USERS})
    status = client.start(shop.root / folder).ready().sent("clusterls/status")[-1]
    checked = shop.json("check", cwd=folder)
    assert status["classes"] == int(re.search(r"in (\d+) class", shop.run("check", cwd=folder).stdout)[1])
    assert status["warnings"] + status["infos"] == len(checked["findings"])


@posix_only
def test_a_folder_opened_through_a_link_keeps_its_spelling(client, shop, tmp_path):
    (tmp_path / "link").symlink_to(shop.root)
    assert client.start(tmp_path / "link").ready().problems()[0][0] == tmp_path / "link/shop/wishlist.py"


@pytest.mark.parametrize("as_folder", [False, True])
def test_a_home_folder_is_not_walked(tmp_path, as_folder):
    home = Project(tmp_path).write({"a.py": USERS, "deep/b.py": USERS.replace("User", "Gift")})
    with Client(
        cwd=home.root, env=os.environ | dict.fromkeys(["HOME", "USERPROFILE"], str(home.root))
    ) as client:
        assert client.start(*[home.root] * as_folder).ready().problems() == []
        client.edit(home.root / "a.py")
        assert [problem[2] for problem in client.problems()] == ["UserManagr"]


def test_a_branch_switch_of_many_files(client, shop):
    shop.commit()
    shop.git("switch", "-qc", "big")
    shop.write({f"big/m{number}.py": python_classes([f"Thing{number}Serializer"]) for number in range(600)})
    shop.write({"big/odd.py": python_classes(["OddSerialiezr"]), "shop/wishlist.py": ""}).commit()
    client.start(shop.root).wait_for_names("OddSerialiezr")
    shop.git("switch", "-q", "main")
    client.wait_for_names(TYPO)
    shop.git("switch", "-q", "big")
    client.wait_for_names("OddSerialiezr")


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_end_equal_to_a_fresh_check(client, project, seed):
    rng = random.Random(seed)
    files = [project.root / f"{folder}/m{number}.py" for folder in "ab" for number in range(4)]
    labels = ["Serializer"] * 25 + ["Serialzer", "Serializers", "", "HTTPSerializer", "HttpSerializer"]
    project.write({"a/all.py": SERIALIZERS, "b/keep.py": "", "c.py": USERS})
    client.start(project.root, capabilities=CAPABILITIES)
    buffers = {}

    def random_text():
        names = [
            rng.choice(TOPICS) + rng.choice(TOPICS) + rng.choice(labels) for _ in range(rng.randrange(9))
        ]
        return rng.choice(["", "# the serialzer\n"]) + python_classes(names, "Serializer")

    for _ in range(120):
        file, other = rng.sample(files, 2)
        match rng.choice(["type", "type", "shift", "write", "delete", "rename", "close", "wait"]):
            case "type":
                buffers[file] = random_text()
                client.type(file, buffers[file])
            case "shift" if file in buffers:
                buffers[file] = "\n" + buffers[file]
                client.type(file, buffers[file])
            case "write":
                file.write_text(random_text())
            case "delete":
                file.unlink(missing_ok=True)
            case "rename" if file.exists():
                file.replace(other)
            case "close" if file in buffers:
                client.close(file)
                del buffers[file]
            case "wait" if file in buffers:
                client.notify("workspace/didChangeWatchedFiles", changes=[])
                client.edit(file, buffers[file])

    # The server has the buffers unsaved; the command line gets them in a copy.
    copy = Project(project.root.with_name("copy"))
    shutil.copytree(project.root, copy.root, dirs_exist_ok=True)
    copy.write({file.relative_to(project.root): text for file, text in buffers.items()})
    expected = [(each["path"], each["line"], each["message"]) for each in copy.json("check")["findings"]]
    assert expected

    def shown():
        return sorted(
            (file.relative_to(project.root).as_posix(), each["range"]["start"]["line"] + 1, each["message"])
            for file, diagnostics in client.diagnostics.items()
            for each in diagnostics
            if each["severity"] < 4
        )

    client.wait(lambda: shown() == expected)
