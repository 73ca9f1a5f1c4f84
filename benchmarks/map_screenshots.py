"""Retake the pictures of the naming map in docs/images.

python benchmarks/map_screenshots.py REPOSITORY
"""

import argparse
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def save(page, name):
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(IMAGES / name, optimize=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", help="the docs show Jellyfin")
    parser.add_argument("--family", default="…Provider", help="the family to open")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        output = Path(scratch, "map.html")
        subprocess.run(
            [sys.executable, "-m", "clusterls", "report", args.repository, "-o", output], check=True
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 920}, color_scheme="light")
        page.goto(output.as_uri())
        save(page, "map.png")
        page.locator("#tabs").get_by_role("link", name="Conventions").click()
        save(page, "map-conventions.png")
        page.emulate_media(color_scheme="dark")
        page.locator("#tabs").get_by_role("link", name="Families").click()
        page.locator(".tile", has_text=args.family).click()
        save(page, "map-family.png")


if __name__ == "__main__":
    main()
