"""A clustering drawn on a two-dimensional map."""

import warnings
from html import escape
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Bbox

from clusterls.output.terminal import printable
from clusterls_engine.vectors.points import Array

_CAPTIONED = 60
_NAMED = 400
"""Up to this many points, they are named on the map wherever there is room."""
_LONGEST = 32
# Users' text is never read as TeX, and the same clustering gives the same file.
_STYLE: Any = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "clusterls",
}


def draw_map(
    path: Path,
    title: str,
    places: Array,
    labels: Array,
    outliers: Array,
    names: list[str],
    captions: list[str],
) -> None:
    """Write a .png or .svg, by the ending of `path`. Points have `names`, and clusters `captions`."""
    # Neighbouring numbers get different hues, and the darker shades go to the largest clusters.
    shades = np.concatenate([mpl.colormaps[name](np.arange(20)) for name in ("tab20", "tab20b")])
    palette = np.concatenate([shades[::2], shades[1::2]])
    colours = palette[labels % len(palette)]
    area = float(np.clip(30_000 / len(places), 3, 40))
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(10, 8), layout="constrained")
        axes = figure.subplots()
        x, y = places.T
        axes.scatter(x[~outliers], y[~outliers], area, colours[~outliers], linewidths=0)
        if outliers.any():
            axes.scatter(
                x[outliers], y[outliers], area, colours[outliers], marker="x", lw=0.7, label="outlier"
            )
            axes.legend(loc="lower right")
        axes.margins(x=0.08)  # Room for the names.
        axes.set(title=printable(title), xticks=[], yticks=[])
        figure.draw_without_rendering()
        figure.set_layout_engine("none")  # The points must stay where the text and tooltips expect them.
        texts = []
        for label, caption in enumerate(captions[:_CAPTIONED]):
            if len(members := places[labels == label]) > 1:
                # The member nearest the middle: the middle of a ring is empty.
                middle = members[np.abs(members - np.median(members, axis=0)).sum(axis=1).argmin()]
                texts.append((caption, middle, {"fontsize": 8, "weight": "bold"}))
        for row in range(len(places) if len(places) <= _NAMED else 0):
            texts.append((names[row], places[row], {"fontsize": 6, "color": "0.3"}))
        _write_where_free(axes, texts)
        figure.savefig(path, dpi=130, metadata={"Date": None})
        if path.suffix.lower() == ".svg":
            tips = [f"{name}\ncluster {captions[label]}" for name, label in zip(names, labels, strict=True)]
            _add_tooltips(path, (axes.transData + figure.transFigure.inverted()).transform(places), tips)


def _write_where_free(axes: Axes, texts: list[tuple[str, Array, dict[str, Any]]]) -> None:
    """Write each text above its place, unless it would cover an earlier one."""
    taken: list[Bbox] = []
    halo = [withStroke(linewidth=2, foreground="white")]
    for text, place, style in texts:
        short = printable(text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…")
        note = axes.annotate(
            short, tuple(place), (0, 4), textcoords="offset points", ha="center", path_effects=halo, **style
        )
        if (box := note.get_window_extent()).count_overlaps(taken):
            note.remove()
        else:
            taken.append(box)


def _add_tooltips(path: Path, places: Array, tips: list[str]) -> None:
    """Cover each point with an unseen circle, whose title a browser shows. `places` run from 0 to 1."""
    circles = [
        f'<circle cx="{x:.3%}" cy="{1 - y:.3%}" r="3" opacity="0"><title>'
        + escape("\n".join(map(printable, tip.rsplit("\n", 1))))
        + "</title></circle>\n"
        for (x, y), tip in zip(places.tolist(), tips, strict=True)
    ]
    drawing, end, _ = path.read_text(encoding="utf-8").rpartition("</svg>")
    path.write_text("".join([drawing, *circles, end, "\n"]), encoding="utf-8")
