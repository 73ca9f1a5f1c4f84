"""Packs the map into one file that loads nothing and runs only its own scripts."""

import html
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

import msgspec

from clusterls import __version__
from clusterls.output.map.content import MapContent

# They share one scope. `main` draws the page, so it comes last.
_SCRIPTS = ("dom", "project", "address", "classes", "conventions", "tree", "families", "folders", "main")


def render_page(content: MapContent) -> str:
    script = "\n".join(['"use strict";', *(_asset(f"{name}.js") for name in _SCRIPTS)])
    style = _asset("map.css")
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; "
        f"style-src {_digest(style)}; base-uri 'none'; form-action 'none'"
    )
    return Template(_asset("page.html")).substitute(
        policy=policy,
        title=html.escape(content.title),
        style=style,
        # Without a literal "<", no name or path can end the element that holds the data.
        content=msgspec.json.encode(content).decode().replace("<", "\\u003c"),
        version=__version__,
        script=script,
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
