"""The naming map and the vector commands."""

import os

import numpy as np
from playwright.sync_api import expect

from .workbench import eventually


def test_a_click_in_the_map_jumps_to_the_class(vscode, shop):
    editor = vscode(shop.root)
    editor.command("clusterls: Open Naming Map")
    editor.webview().get_by_text("WishlistSerialzer").first.click()
    editor.webview().get_by_text("shop/wishlist.py:1").first.click()
    editor.expect_cursor("wishlist.py", 1, 7)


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
    shop.write({"gold.csv": "id,cluster\na,1\nb,1\nc,2\nd,2\n"})
    editor.context_menu("mine.csv", "Compare Clusterings")
    editor.answer_file_dialog("Choose the gold clustering", shop.root / "gold.csv")
    expect(editor.page.locator(".tab.active")).to_contain_text("B-Cubed")
    expect(page.locator("h1")).to_have_text("B-Cubed F 0.6667")
    expect(page.get_by_role("cell", name="<b>x</b>")).to_be_visible()


def test_bad_input_is_explained_and_a_run_can_be_cancelled(vscode, shop):
    shop.write({"ragged.csv": "1,2\n3,4\n5\n"})
    np.save(shop.root / "large.npy", np.random.default_rng(0).random((400_000, 64), dtype=np.float32))
    editor = vscode(shop.root)
    editor.context_menu("ragged.csv", "Cluster Vectors")
    editor.answer_file_dialog("Save the clusters")
    expect(
        editor.notification("ragged.csv").filter(has=editor.page.locator(".codicon-error"))
    ).to_contain_text("3")

    editor.context_menu("large.npy", "Cluster Vectors")
    editor.answer_file_dialog("Save the clusters")
    [child] = eventually(lambda: editor.processes("large.npy"))
    editor.notification("Clustering large.npy").get_by_role("button", name="Cancel").click()
    eventually(lambda: not os.path.exists(f"/proc/{child}"))
    assert not list(shop.root.glob("*clusters*"))
    expect(editor.notification("ancel")).to_have_count(0)
