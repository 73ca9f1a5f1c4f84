"""The view of families, conventions and splits."""

import re
import shutil

from playwright.sync_api import expect

from support import REPOSITORY, TOPICS, python_classes

from .workbench import HOVER_KEY


def row(tree, label):
    return tree.get_by_role("treeitem").filter(has=tree.page.get_by_text(label, exact=True))


def test_the_example_shop(vscode, tmp_path):
    """Its snapshot is docs/images/vscode.png."""
    editor = vscode(shutil.copytree(REPOSITORY / "examples" / "shop", tmp_path / "shop"))
    expect(editor.status).to_contain_text("40 classes")
    tree = editor.open_view()
    for family, size in {"repository": 13, "serializer": 13, "view": 11}.items():
        expect(row(tree, family)).to_contain_text(f"{size}, with 1 exception")
    row(tree, "Conventions").click()
    row(tree, "repository").click()
    row(tree, "Voucher").click()
    editor.expect_cursor("repositories.py", 52, 7)
    editor.open_file("repositories.py", 52, 9)
    expected = re.compile("may be `VoucherRepository`.*Voucher is an exception in the …Repository family")
    editor.expect_popup(HOVER_KEY, {".monaco-hover:visible": expected})
    editor.snapshot("vscode")


def test_a_family_leads_to_its_classes_and_follows_edits_and_folders(vscode, shop):
    shop.write({"carts/Cart.kt": "/* 😀 */ class CartSerializer\n"})
    editor = vscode(shop.root)
    expect(editor.status).to_contain_text("14 classes")
    tree = editor.open_view()
    expect(row(tree, "serializer")).to_contain_text("14, with 1 exception")
    row(tree, "serializer").click()
    expect(tree.locator("[aria-level='3']").first).to_contain_text("WishlistSerialzer")
    row(tree, "BasketSerializer").click()
    editor.expect_cursor("serializers.py", 5, 7)

    # Kotlin is plain text to this editor, and the emoji is one column but two UTF-16 units.
    row(tree, "CartSerializer").click()
    editor.expect_cursor("Cart.kt", 1, 15)
    editor.command("View: Close All Editors")
    (shop.root / "carts").rename(shop.root / "baskets")
    shop.write({"baskets/Card.kt": "class CardSerializer\n"})
    expect(row(tree, "CardSerializer")).to_be_visible()
    row(tree, "CartSerializer").click()
    editor.expect_cursor("baskets/Cart.kt", 1, 15)
    editor.command("View: Close All Editors")
    shutil.rmtree(shop.root / "baskets")
    expect(row(tree, "CartSerializer")).to_have_count(0)

    editor.open_file("serializers.py")
    editor.page.keyboard.insert_text("\n\n\n")
    row(tree, "BasketSerializer").click()
    editor.expect_cursor("serializers.py", 8, 7)


def test_settling_a_split_reports_the_losers(vscode, project):
    names = [topic + ("Error" if at < 7 else "Exception") for at, topic in enumerate(TOPICS)]
    editor = vscode(project.write({"errors.py": python_classes(names, "Exception")}).root)
    expect(editor.status).to_contain_text("12 classes")
    tree = editor.open_view()
    row(tree, "Splits").click()
    split = row(tree, "…Error or …Exception")
    split.click()
    split.get_by_role("button", name="Settle This Split").click()
    choice = editor.page.locator(".quick-input-list .monaco-list-row", has_text="reports the 5 classes")
    expect(choice).to_be_visible()
    editor.snapshot("settle")
    choice.click()
    expect(editor.status).to_contain_text("5 warnings")
    expect(row(tree, "Splits")).to_have_count(0)
    assert [name for name, *_ in project.findings()] == names[7:]
