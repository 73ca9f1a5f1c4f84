"""Findings, hover, completion, and quick fixes."""

import re

from playwright.sync_api import expect

from misspelt import USERS
from support import TOPICS

from .workbench import HINTING, HOVER_KEY, eventually

TYPESCRIPT = {
    "base.ts": "export class Serializer {}\n",
    "serializers.ts": 'import { Serializer } from "./base";\n'
    + "".join(f"export class {topic}Serializer extends Serializer {{}}\n" for topic in TOPICS),
    "WishlistSerialzer.ts": 'import { Serializer } from "./base";\n'
    "/* é 😀 */ export class WishlistSerialzer extends Serializer {}\n",
    "views.ts": 'import { WishlistSerialzer } from "./WishlistSerialzer";\nnew WishlistSerialzer();\n',
}


def contents(project, pattern):
    return {file.name: file.read_bytes() for file in project.root.glob(pattern)}


def renamed(files):
    return {
        name.replace("Serialzer", "Serializer"): data.replace(b"Serialzer", b"Serializer")
        for name, data in files.items()
    }


def preview_wishlist_rename(editor):
    editor.open_file("WishlistSerialzer.ts", 2, 30)
    editor.quick_fix("Rename to")
    return editor.preview()


def test_warning_hint_hover_and_rename(vscode, shop):
    before = contents(shop, "shop/*.py")
    editor = vscode(shop.root)
    expect(editor.status).to_contain_text("13 classes, 1 warning")
    warning = editor.problems().filter(has_text="misspelled-word")
    expect(warning).to_have_count(1)
    expect(warning).to_contain_text("WishlistSerializer")

    editor.open_file("wishlist.py", 1, 10)
    expect(editor.editor.locator(".squiggly-warning")).to_have_count(1)
    editor.quick_fix("Rename to")
    preview = editor.preview()
    expect(preview).to_contain_text("views.py")
    assert contents(shop, "shop/*.py") == before
    preview.get_by_role("button", name="Apply").click()
    eventually(lambda: contents(shop, "shop/*.py") == renamed(before))
    expect(editor.status).to_have_text(re.compile(r"13 classes\s*$"))
    editor.problems()
    expect(warning).to_have_count(0)

    shop.write({"clusterls.toml": HINTING})
    editor.open_file("serializers.py", 1, 10)
    editor.page.keyboard.press("Home")
    editor.page.keyboard.insert_text("class Gift(Serializer): ...\n")
    hints = editor.editor.locator(".squiggly-hint")
    expect(hints).to_have_count(1)
    editor.open_file("serializers.py", 1, 8)
    hover = ".monaco-hover:visible"
    editor.expect_popup(
        HOVER_KEY, {hover: "may be `GiftSerializer`", f"{hover} .markdown-hover >> nth=0": "13 of 14"}
    )
    editor.snapshot("hover")

    editor.configure({"clusterls.hints": False})
    expect(hints).to_have_count(0)
    expect(editor.page.locator(".notification-list-item .codicon-error")).to_have_count(0)


def test_enter_keeps_a_typed_name_unless_an_offer_was_chosen(vscode, project):
    project.write({f"{topic}.cs": f"public class {topic}Helpers {{}}\n" for topic in TOPICS})
    editor = vscode(project.write({"New.cs": ""}).root)
    expect(editor.status).to_contain_text("12 classes")
    editor.open_file("New.cs")
    keyboard, offers = editor.page.keyboard, editor.editor.locator(".suggest-widget")

    keyboard.type("public class PlaylistBuilde")
    editor.expect_popup("Control+Space", {".suggest-widget": "Helpers"})
    keyboard.type("r\n{}")  # With no pause, so the list may still be that of the shorter name.
    eventually(lambda: editor.lines() == ["public class PlaylistBuilder", "{}"])

    keyboard.press("End")
    keyboard.type("\npublic class RecentlyAddedMusicVideos")
    editor.expect_popup("Control+Space", {".suggest-widget": "Helpers"})
    keyboard.press("ArrowDown")
    expect(offers.locator(".focused")).to_contain_text("Helpers")
    is_cut = "part => part.scrollWidth > part.clientWidth"
    for part in (".monaco-icon-label-container", ".details-label"):
        assert not offers.locator(f".focused {part}").evaluate(is_cut)
    editor.snapshot("completion")
    keyboard.press("Enter")
    eventually(lambda: editor.lines()[2:] == ["public class RecentlyAddedMusicVideosHelpers"])


def test_allowing_words_clears_them_at_once_and_leaves_one_list(vscode, shop):
    shop.write({"pyproject.toml": "[project]\n", "shop/users.py": USERS})
    editor = vscode(shop.root)
    expect(editor.status).to_contain_text("2 warnings")
    editor.open_file("users.py", 1, 10)
    editor.quick_fix("Allow")
    expect(editor.status).to_contain_text("1 warning")

    editor.open_file("pyproject.toml")
    editor.page.keyboard.insert_text("# unsaved\n")
    editor.open_file("wishlist.py", 1, 10)
    editor.quick_fix("Allow")
    expect(editor.status).to_have_text(re.compile(r"26 classes\s*$"))
    expected = '# unsaved\n[project]\n\n[tool.clusterls]\nallow-words = ["Managr", "Serialzer"]\n'
    assert (shop.root / "pyproject.toml").read_text() == expected


def test_fix_all_like_this_has_one_preview(vscode, shop):
    shop.write({"shop/gifts.py": "class GiftSerialzer(Serializer):\n    pass\n"})
    before = contents(shop, "shop/*.py")
    editor = vscode(shop.root)
    expect(editor.status).to_contain_text("2 warnings")
    editor.open_file("gifts.py", 1, 10)
    editor.quick_fix("Fix all 2 like this")
    preview = editor.preview()
    expect(preview).to_contain_text(re.compile(r"gifts\.py.*views\.py", re.DOTALL))
    editor.snapshot("fix-all")
    preview.get_by_role("button", name="Apply").click()
    eventually(lambda: contents(shop, "shop/*.py") == renamed(before))


def test_the_file_follows_when_only_the_language_can_rename(vscode, project):
    # clusterls refuses, since such a declaration may stand for a class that it cannot see.
    declared = TYPESCRIPT["WishlistSerialzer.ts"].replace("/* é 😀 */ export", "export declare")
    project.write({**TYPESCRIPT, "WishlistSerialzer.ts": declared, "tsconfig.json": "{}"})
    before = contents(project, "*.ts")
    editor = vscode(project.root, {"typescript.tsserver.useSyntaxServer": "never"})
    preview = preview_wishlist_rename(editor)
    expect(editor.notification("clusterls would refuse it")).to_be_visible()
    editor.command("Notifications: Clear All Notifications")
    preview.get_by_role("button", name="Apply").click()
    eventually(lambda: contents(project, "*.ts") == renamed(before))


def test_the_language_adds_references_and_the_file_still_follows(vscode, project):
    # Only TypeScript knows that the comment refers to the class. Without a tsconfig.json it misses views.ts.
    linked = TYPESCRIPT["WishlistSerialzer.ts"] + "/** {@link WishlistSerialzer} */\nexport const one = 1;\n"
    project.write({**TYPESCRIPT, "WishlistSerialzer.ts": linked})
    before = contents(project, "*.ts")
    editor = vscode(project.root, {"typescript.tsserver.useSyntaxServer": "never"})
    preview_wishlist_rename(editor).get_by_role("button", name="Discard").click()
    eventually(lambda: "with the language's rename provider" in editor.log())
    assert contents(project, "*.ts") == before

    preview_wishlist_rename(editor).get_by_role("button", name="Apply").click()
    eventually(lambda: contents(project, "*.ts") == renamed(before))


def test_a_provider_that_changes_more_than_the_name_is_not_used(vscode, project):
    # TypeScript would keep the old name alive here, as `WishlistSerializer as WishlistSerialzer`.
    project.write(
        {
            **TYPESCRIPT,
            "tsconfig.json": "{}",
            "views.ts": TYPESCRIPT["views.ts"] + "export { WishlistSerialzer };\n",
        }
    )
    before = contents(project, "*.ts")
    editor = vscode(project.root, {"typescript.tsserver.useSyntaxServer": "never"})
    preview_wishlist_rename(editor).get_by_role("button", name="Apply").click()
    eventually(lambda: contents(project, "*.ts") == renamed(before))
    eventually(lambda: "changed more than the name" in editor.log())


def test_the_file_follows_its_class_and_mentions_are_listed(vscode, project):
    names = [*(f"{topic}Serializer" for topic in TOPICS), "WishlistSerialzer"]
    project.write({f"{name}.java": f"public class {name} extends Serializer {{}}\n" for name in names})
    main = 'class Main { Object made = new %s(); String name = "WishlistSerialzer"; }\n'
    project.write({"Serializer.java": "class Serializer {}\n", "Main.java": main % "WishlistSerialzer"})
    editor = vscode(project.root)
    editor.open_file("WishlistSerialzer.java", 1, 20)
    editor.quick_fix("Rename to")
    expect(editor.notification("Main.java:1")).to_be_visible()
    preview = editor.preview()
    editor.command("Notifications: Clear All Notifications")
    preview.get_by_role("button", name="Apply").click()

    moved = project.root / "WishlistSerializer.java"
    eventually(lambda: moved.exists() and "class WishlistSerializer " in moved.read_text())
    eventually(lambda: (project.root / "Main.java").read_text() == main % "WishlistSerializer")
    assert not (project.root / "WishlistSerialzer.java").exists()


def test_a_rename_that_would_damage_a_file_is_refused(vscode, shop):
    legacy = "# coding: cp1252\nfrom shop.wishlist import WishlistSerialzer  # café\n".encode("cp1252")
    before = contents(shop.write({"shop/legacy.py": legacy}), "shop/*.py")
    editor = vscode(shop.root)
    editor.open_file("wishlist.py", 1, 10)
    editor.quick_fix("Rename to")
    expect(editor.notification("saving shop/legacy.py from the editor would change")).to_be_visible()
    assert contents(shop, "shop/*.py") == before
