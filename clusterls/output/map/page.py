"""Packs the map into one file that loads nothing and runs only its own scripts."""

import html
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

import msgspec

from clusterls import __version__
from clusterls.output.map.content import MapContent

# The scripts share one scope. A function may be called from any of them, a constant only once it is set.
_SCRIPTS = (
    *("dom", "project", "editor", "address", "filters", "paging"),
    *("classes", "findings", "details", "conventions", "splits", "folders"),
    *("tree", "family", "treemap", "overview"),
    *("views", "navigation", "keyboard", "main"),
)
_STYLES = ("theme", "elements", "frame", "lists", "cards", "overview", "details", "media")


def render_page(content: MapContent) -> str:
    script = "\n".join(['"use strict";', *(_asset(f"scripts/{name}.js") for name in _SCRIPTS)])
    style = "\n".join(_asset(f"styles/{name}.css") for name in _STYLES)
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
    return files(__package__).joinpath(f"assets/{name}").read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
