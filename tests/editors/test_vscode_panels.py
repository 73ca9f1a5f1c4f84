"""The naming map and the vector commands."""

import os

from playwright.sync_api import expect

from support import Project

from .workbench import eventually


def test_the_map_follows_the_theme_and_a_click_reaches_a_class_that_has_moved(vscode, shop):
    editor = vscode(shop.root)
    editor.command("clusterls: Open Naming Map")

    body = editor.webview().locator("body")
    expect(body).to_have_css("color-scheme", "dark")
    editor.snapshot("map")
    editor.configure({"workbench.colorTheme": "Default Light Modern"})
    expect(body).to_have_css("color-scheme", "light")

    editor.open_file("wishlist.py")
    editor.page.keyboard.insert_text("\n\n\n")
    editor.page.locator(".tab", has_text="Naming map").click()
    body.locator("#search").fill("Wishlist")
    body.locator(".row .name", has_text="WishlistSerialzer").first.click()
    editor.expect_cursor("wishlist.py", 4, 7)


def test_embed_cluster_and_compare(vscode, shop):
    editor = vscode(shop.root)
    editor.command("clusterls: Embed Class Names")
    editor.answer_file_dialog("Save the vectors")
    editor.notification("Embedded 13 names").get_by_role("button", name="Cluster Them").click()
    editor.answer_file_dialog("Save the clusters")
    page = editor.webview()
    expect(page.locator("h1")).to_contain_text("13 points")
    eventually(lambda: page.locator("img").evaluate("image => image.naturalWidth") > 100)

    page.get_by_text("Save the plot").click()
    editor.answer_file_dialog("Save the plot")
    plot = shop.root / "class-names.clusters.png"
    eventually(lambda: plot.exists() and plot.read_bytes().startswith(b"\x89PNG"))

    shop.write({"mine.csv": "id,cluster\na,<b>x</b>\nb,<b>x</b>\nc,<b>x</b>\nd,<b>x</b>\n"})
    shop.write({"gold.csv": "id,cluster\na,Cat\nb,Cat\nc,cat\nd,cat\n"})
    editor.context_menu("mine.csv", "Compare Clusterings")
    editor.answer_file_dialog("Choose the gold clustering", shop.root / "gold.csv")
    expect(editor.page.locator(".tab.active")).to_contain_text("B-Cubed")
    expect(page.locator("h1")).to_have_text("B-Cubed F 0.6667")
    expect(page.get_by_role("cell", name="<b>x</b>")).to_be_visible()
    expect(page.get_by_text("Note:").first).to_contain_text("Cat")


def test_bad_input_is_explained_and_a_run_can_be_cancelled(vscode, shop, tmp_path):
    shop.write({"ragged.csv": "1,2\n3,4\n5\n", "endless.csv": "1,2\n3,4\n"})
    # The run on endless.csv waits for a signal, so on any machine only the cancellation can end it.
    hold = "import signal, sys\nif any('endless.csv' in each for each in sys.orig_argv): signal.pause()\n"
    startup = Project(tmp_path / "startup").write({"sitecustomize.py": hold})
    editor = vscode(shop.root, variables={"PYTHONPATH": str(startup.root)})
    editor.context_menu("ragged.csv", "Cluster Vectors")
    editor.answer_file_dialog("Save the clusters")
    expect(
        editor.notification("ragged.csv").filter(has=editor.page.locator(".codicon-error"))
    ).to_contain_text("3")

    editor.command("Notifications: Clear All Notifications")
    editor.context_menu("endless.csv", "Cluster Vectors")
    editor.answer_file_dialog("Save the clusters")
    [child] = eventually(lambda: editor.processes("endless.csv"))
    editor.notification("Clustering endless.csv").get_by_role("button", name="Cancel").click()
    eventually(lambda: not os.path.exists(f"/proc/{child}"))
    assert not list(shop.root.glob("*clusters*"))
    expect(editor.notification("Clustering endless.csv")).to_have_count(0)
    expect(editor.notification("ancel")).to_have_count(0)
