"""Neovim, set up by the documented snippet and nothing else."""

import os
import subprocess
from pathlib import Path

from support import CLUSTERLS, REPOSITORY

from .workbench import HINTING, TOOLS


def test_warning_hint_hover_and_rename(shop, tmp_path):
    shop.write({"shop/wishlist.py": 'icon = "é😀"\n\n\nclass WishlistSerialzer(Serializer):\n    pass\n'})
    shop.write(
        {"shop/legacy.py": b"# coding: latin-1\nfrom shop.wishlist import WishlistSerialzer  # caf\xe9\n"}
    )
    settings = "[project]\n\n[tool.clusterls]\n" + HINTING
    shop.write({"pyproject.toml": settings, "shop/cards.py": "class Card(Serializer):\n    pass\n"})
    before = {file: file.read_bytes() for file in shop.root.glob("shop/*.py")}
    snippet, scenario = REPOSITORY / "editors" / "neovim.lua", Path(__file__).with_name("neovim_scenario.lua")
    path = os.pathsep.join([str(Path(CLUSTERLS).parent), os.environ["PATH"]])

    result = subprocess.run(
        [TOOLS / "nvim", "--clean", "--headless", "-n", "-u", snippet, "-l", scenario],
        cwd=shop.root,
        env={**os.environ, "PATH": path, "XDG_STATE_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=180,
    )

    assert result.returncode == 0, result.stderr
    for file, content in before.items():
        assert file.read_bytes() == content.replace(b"Serialzer", b"Serializer")
    allowed = settings + 'allow-words = ["Serialiezr", "Serializr"]\n'
    assert (shop.root / "pyproject.toml").read_text() == allowed
