import os
import subprocess

import pytest

from lsp import CAPABILITIES, Client, RequestError, path_of
from misspelt import USERS, managers_in
from support import TOPICS, Project, needs_git, posix_only, python_classes


def actions_at(client, file, line=0):
    span = {"start": {"line": line, "character": 0}, "end": {"line": line, "character": 0}}
    document = {"uri": file.as_uri()}
    actions = client.request(
        "textDocument/codeAction", textDocument=document, range=span, context={"diagnostics": []}
    )
    return {action["title"].split()[0]: action for action in actions}


def run(client, action):
    command = action["command"]
    return client.request(
        "workspace/executeCommand", command=command["command"], arguments=command["arguments"]
    )


def apply(edit):
    """As an editor would, for text whose UTF-16 columns are its code points."""
    for change in edit["documentChanges"]:
        if change.get("kind") == "rename":
            path_of(change["oldUri"]).rename(path_of(change["newUri"]))
        else:
            file = path_of(change["textDocument"]["uri"])
            text = file.read_bytes().decode()
            starts = [0, *(at + 1 for at, char in enumerate(text) if char == "\n")]
            spans = [
                (
                    [
                        starts[each["range"][end]["line"]] + each["range"][end]["character"]
                        for end in ("start", "end")
                    ],
                    each,
                )
                for each in change["edits"]
            ]
            for (start, end), each in sorted(spans, key=lambda span: span[0], reverse=True):
                text = text[:start] + each["newText"] + text[end:]
            file.write_bytes(text.encode())


def test_the_rename_fix_edits_open_and_closed_files(client, shop):
    shop.write(
        {"shop/views.py": 'from shop.wishlist import WishlistSerialzer\r\nX = "a.WishlistSerialzer"\r\n'}
    )
    file = shop.root / "shop/wishlist.py"
    client.start(shop.root).edit(file)
    assert client.initialized["capabilities"]["codeActionProvider"]["resolveProvider"]
    edit = client.request("codeAction/resolve", **actions_at(client, file)["Rename"])["edit"]
    versions = {
        path_of(each["textDocument"]["uri"]).name: each["textDocument"]["version"]
        for each in edit["documentChanges"]
    }
    assert versions == {"wishlist.py": client.versions[file], "views.py": None}
    apply(edit)
    expected = b'from shop.wishlist import WishlistSerializer\r\nX = "a.WishlistSerialzer"\r\n'
    assert (shop.root / "shop/views.py").read_bytes() == expected
    assert "shop/views.py:2" in client.sent("window/showMessage")[0]["message"]
    client.edit(file)
    client.wait_for_names()


def test_a_client_that_cannot_resolve_gets_the_edit_at_once(client, shop):
    file = shop.root / "shop/wishlist.py"
    client.start(shop.root, capabilities={}).edit(file)
    assert {path_of(uri).name for uri in actions_at(client, file)["Rename"]["edit"]["changes"]} == {
        "wishlist.py",
        "views.py",
    }


def test_a_java_file_follows_its_class(client, project):
    project.write(
        {
            "UserManagr.java": "public class UserManagr { UserManagr() {} }",
            **managers_in("java", "class %s {}"),
        }
    )
    client.start(project.root).edit(file := project.root / "UserManagr.java")
    apply(client.request("codeAction/resolve", **actions_at(client, file)["Rename"])["edit"])
    assert (project.root / "UserManager.java").read_text() == "public class UserManager { UserManager() {} }"


def test_cluster_label_is_a_hint_with_a_whole_new_name_and_the_rename_fix(client, project):
    # Families of every size, with and without a base, so that some evidence is worth just a hint.
    labels = ["Job", "Form", "View", "Filter", "Parser", "Widget", "Command", "Handler", "Gateway", "Policy"]
    strays = ["Voucher", "Gift", "Card", "Note", "Stock", "Price", "Brand", "Parcel", "Ticket", "Wallet"]
    for size, label in enumerate(labels, 3):
        names = [strays[size - 3], *(topic + label for topic in TOPICS[:size])]
        project.write({f"part{size}/things.py": python_classes(names, f"Base{label}" * (size % 2))})
    hint = next(
        each for each in project.json("check", "--hints")["findings"] if each["rule"] == "cluster-label"
    )
    [shown] = client.start(project.root).edit(file := project.root / hint["path"])
    assert (shown["code"], shown["severity"], shown["message"]) == ("cluster-label", 4, hint["message"])
    apply(client.request("codeAction/resolve", **actions_at(client, file)["Rename"])["edit"])
    assert file.read_text().startswith(f"class {hint['suggestion']}")


def test_fix_all_renames_those_alike_in_one_edit_and_tells_what_it_cannot(client, shop):
    names = ["GiftSerialzer", "CardSerialzer", "NoteSerialiezr"]
    shop.write({"shop/more.py": python_classes(names, "Serializer") + "CardSerializer = 1\n"})
    client.start(shop.root).wait_for_names(*names, "WishlistSerialzer")
    assert "Fix" not in actions_at(client, shop.root / "shop/more.py", 8)
    action = actions_at(client, shop.root / "shop/wishlist.py")["Fix"]
    assert action["title"] == "Fix all 3 like this"
    apply(client.request("codeAction/resolve", **action)["edit"])
    client.wait_for_names("CardSerialzer", "NoteSerialiezr")
    assert "Serialzer" not in (shop.root / "shop/views.py").read_text()
    assert "1 class cannot be renamed: `CardSerialzer`" in client.sent("window/showMessage")[0]["message"]


def test_the_file_can_follow_a_rename_that_another_server_makes(client, project):
    user = 'import { UserManagr } from "./UserManagr";\n'
    project.write({"UserManagr.ts": "export class UserManagr {}", "main.ts": user})
    client.start(project.write(managers_in("ts", "export class %s {}")).root).ready()
    action = actions_at(client, project.root / "UserManagr.ts")["Rename"]
    action["data"]["action"] = "move"
    apply(client.request("codeAction/resolve", **action)["edit"])
    assert (project.root / "UserManager.ts").read_text() == "export class UserManagr {}"
    assert (project.root / "main.ts").read_text() == user.replace("./UserManagr", "./UserManager")


HOLD_READS = """
import os, sys, time
def hold(event, arguments):
    if event == "open" and str(arguments[0]).endswith(".note"):
        with open("reads.log", "a") as log:
            log.write("x")
        while not os.path.exists("go"):
            time.sleep(0.01)
sys.addaudithook(hold)
"""


def test_a_cancelled_rename_stops_reading(shop, tmp_path):
    notes = 1000
    shop.write({f"notes/{number}.note": "" for number in range(notes)})
    startup = Project(tmp_path / "startup").write({"sitecustomize.py": HOLD_READS}).root
    reads = startup / "reads.log"
    with Client(cwd=startup, env=os.environ | {"PYTHONPATH": str(startup)}) as client:
        action = actions_at(client.start(shop.root).ready(), shop.root / "shop/wishlist.py")["Rename"]
        number = client.send("codeAction/resolve", **action)
        client.wait(reads.exists)
        client.notify("$/cancelRequest", id=number)
        with pytest.raises(RequestError) as cancelled:
            client.result(number)
        assert cancelled.value.code == -32800
        (startup / "go").touch()
        # The first plan, if it went on, would keep pace with this one.
        client.request("codeAction/resolve", **action)
        assert notes <= reads.stat().st_size < 1.3 * notes


def test_fix_mirrors_the_command_line_but_writes_nothing_under_unsaved_text(client, shop):
    views = shop.root / "shop/views.py"
    client.start(shop.root).ready()
    assert client.command("fix", paths=["shop"]) == shop.json("fix", "shop")
    client.edit(views, views.read_text() + "OTHER = WishlistSerialzer\n")
    with pytest.raises(RequestError, match=r"shop/views\.py has unsaved changes"):
        client.command("fix", write=True)
    client.edit(views)
    assert client.command("fix", write=True)["written"]
    assert "Serialzer" not in views.read_text()


def test_a_refused_rename_says_why(client, shop):
    file = shop.root / "shop/wishlist.py"
    client.start(shop.root).edit(file, file.read_text() + "WishlistSerializer = 1\n")
    with pytest.raises(RequestError, match="WishlistSerializer"):
        client.request("codeAction/resolve", **actions_at(client, file)["Rename"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "class UserManagr:\r\n    pass\r\n"),
        ("a.py", 'class UserManagr: """One\ntwo"""\n'),
        ("a.py", "class UserManagr:  # clusterls: ignore[word-order]\n    pass\n"),
        ("a.py", "class UserManagr:  # noqa: D101\n    pass\n"),
        ("A.java", "class UserManagr { /* one\n two */ }"),
        ("a.rb", "class UserManagr\nend\n"),
    ],
)
def test_ignore_here_silences_the_finding_and_keeps_the_class(client, project, name, text):
    others = {"py": "class %s: ...", "java": "class %s {}", "rb": "class %s; end"}
    extension = name.partition(".")[2]
    file = project.write({name: text, **managers_in(extension, others[extension])}).root / name
    client.start(project.root).edit(file)
    apply(actions_at(client, file)["Ignore"]["edit"])
    assert project.findings("--hints") == []
    assert len(project.json("scan")["declarations"]) == 13


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("clusterls.toml", None, 'allow-words = ["Serialzer"]\n'),
        (
            "clusterls.toml",
            '# ours\r\nallow-words = ["a"]  # why\r\n',
            '# ours\r\nallow-words = ["a", "Serialzer"]  # why\r\n',
        ),
        ("clusterls.toml", "\ufeffhints = true\n", '\ufeffhints = true\nallow-words = ["Serialzer"]\n'),
        ("clusterls.toml", "[severity]\nword-order = 'info'\n", None),
        (
            "pyproject.toml",
            "[project]  # x\n",
            '[project]  # x\n\n[tool.clusterls]\nallow-words = ["Serialzer"]\n',
        ),
        ("pyproject.toml", "[tool.clusterls.severity]\nword-order = 'info'\n[tool.ruff]\n", None),
    ],
)
def test_allow_word_edits_the_config_and_keeps_its_comments(client, shop, name, before, after):
    shop.write({name: before} if before else {})
    client.start(shop.root).edit(file := shop.root / "shop/wishlist.py")
    allow = actions_at(client, file)["Allow"]
    for _ in range(2):
        run(client, allow)
    text = (shop.root / name).read_bytes().decode()
    assert after in (None, text)
    assert text.count("Serialzer") == 1
    client.wait(lambda: all(rule != "misspelled-word" for *_, rule in client.problems()))
    assert all(rule != "misspelled-word" for _, rule, _ in shop.findings())


def test_allowed_words_gather_in_one_list_and_reach_an_unsaved_config(client, shop):
    shop.write({"pyproject.toml": "[project]\n", "shop/users.py": USERS})
    config, files = (
        shop.root / "pyproject.toml",
        [shop.root / "shop/wishlist.py", shop.root / "shop/users.py"],
    )
    client.start(shop.root)
    offered = [client.edit(file) and actions_at(client, file)["Allow"] for file in files]
    run(client, offered[0])
    client.type(config, "# unsaved\n" + config.read_text())
    run(client, offered[1])
    assert config.read_text() == '[project]\n\n[tool.clusterls]\nallow-words = ["Serialzer", "Managr"]\n'
    [request] = client.sent("workspace/applyEdit")
    assert request["edit"]["documentChanges"][0]["edits"][0]["newText"] == "# unsaved\n" + config.read_text()


def test_an_invalid_config_and_other_files_are_never_written(client, shop):
    client.start(shop.root).edit(file := shop.root / "shop/wishlist.py")
    allow = actions_at(client, file)["Allow"]
    shop.write({"clusterls.toml": "allow-words = ["})
    with pytest.raises(RequestError, match="left as it is"):
        run(client, allow)
    assert (shop.root / "clusterls.toml").read_text() == "allow-words = ["
    with pytest.raises(RequestError, match="does not hold the settings"):
        client.command("addSettings", uri=file.as_uri(), settings={"hints": False})


def test_a_class_is_located_after_lines_were_added_above_it(client, shop):
    file, text = shop.root / "shop/a.py", "class A:\n class Meta: ...\nclass B:\n class Meta: ...\n"
    shop.write({"shop/a.py": "\n" + text})
    client.start(shop.root).ready()
    place = {"uri": file.as_uri(), "line": 4, "name": "Meta"}
    [_, _, _, meta] = shop.json("scan", "shop/a.py")["declarations"]
    place["qualifiedName"] = meta["qualified_name"]
    assert client.command("locate", **place)["start"] == {"line": 4, "character": 7}
    client.type(file, "\n" * 9 + text)
    assert client.command("locate", **place)["start"] == {"line": 12, "character": 7}
    client.type(file, "")
    assert client.command("locate", **place) is None


@needs_git
def test_commands_return_what_the_command_line_prints(client, shop):
    shop.write({"attrs.py": "raise SystemExit(9)", "json.py": "raise SystemExit(9)"})
    client.start(shop.root)
    assert client.command("showClusters") == shop.json("clusters")
    options = {
        "path": (shop.root / "shop").as_uri(),
        "qualified": True,
        "k": 2,
        "threshold": 0.5,
        "noCache": False,
    }
    assert client.command("showClusters", **options) == shop.json(
        "clusters", "--qualified", "-k2", "--threshold=.5"
    )
    assert TOPICS[0] in client.command("report")["html"]
    shop.write({"a.csv": "id,cluster\nx,1\ny,1\n", "b.csv": "id,cluster\nx,1\ny,2\n"})
    assert client.command("bcubed", solution="a.csv", gold="b.csv")["precision"] == 0.5
    with pytest.raises(RequestError, match="nowhere: no such file"):
        client.command("showClusters", path="nowhere")
    with pytest.raises(RequestError, match="--colour"):
        client.command("showClusters", colour="red")


def test_conventions_and_suggest_mirror_the_command_line(client, store):
    client.start(store.root)
    conventions = client.command("conventions", path="data")
    assert conventions == store.json("conventions", "data")
    assert [each["exceptions"] for each in conventions["conventions"]] == [["Voucher"]]
    place = {"in": (store.root / "data/gift.py").as_uri()}
    suggested = client.command("suggest", stem="Gift", base=["Repository"], **place)
    assert suggested == store.json("suggest", "Gift", "--in", "data/gift.py", "--base", "Repository")
    assert suggested["suggestions"][0]["name"] == "GiftRepository"


def children_of(process):
    listing = subprocess.run(["ps", "-A", "-o", "ppid=,pid=,stat="], capture_output=True, text=True).stdout
    rows = map(str.split, listing.splitlines())
    return [
        int(pid) for parent, pid, state in rows if int(parent) == process.pid and not state.startswith("Z")
    ]


@posix_only
def test_cancelling_a_command_kills_its_process(client, shop):
    os.mkfifo(shop.root / "never")
    client.start(shop.root).ready()
    number = client.send(
        "workspace/executeCommand", command="clusterls.showClusters", arguments=[{"names": "never"}]
    )
    client.wait(lambda: children_of(client.process))
    assert client.at("hover", shop.root / "shop/views.py", 0, 0) is None
    client.notify("$/cancelRequest", id=number)
    with pytest.raises(RequestError) as cancelled:
        client.result(number)
    assert cancelled.value.code == -32800
    client.wait(lambda: not children_of(client.process))


def test_the_life_cycle_follows_the_specification(client, shop):
    def refusal():
        with pytest.raises(RequestError) as refused:
            client.at("hover", shop.root / "a.py", 0, 0)
        return refused.value.code

    assert refusal() == -32002
    client.start(shop.root, capabilities=CAPABILITIES, hints="yes")
    assert "hints" in client.sent("window/showMessage")[0]["message"]
    with pytest.raises(RequestError) as malformed:
        client.request("textDocument/hover", position="here")
    assert malformed.value.code == -32602
    assert client.request("shutdown") is None
    assert refusal() == -32600
    client.notify("exit")
    assert client.process.wait(30) == 0


def test_the_server_exits_when_the_editor_dies(client, shop):
    client.start(shop.root)
    client.ready()
    client.process.stdin.close()
    assert client.process.wait(30) == 1
