"""A clustering drawn on a two-dimensional map."""

import warnings
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from clusterls.output.terminal import printable
from clusterls_engine.vectors.points import Array

_CAPTIONED = 40
# Users' text is never read as TeX, and the same clustering gives the same file.
_STYLE: Any = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "clusterls",
}


def draw_map(
    path: Path, title: str, places: Array, labels: Array, outliers: Array, captions: list[str]
) -> None:
    """Write a .png or .svg, by the ending of `path`."""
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
        for label, caption in enumerate(captions[:_CAPTIONED]):
            if len(members := places[labels == label]):
                # The member nearest the middle: the middle of a ring is empty.
                middle = members[np.abs(members - np.median(members, axis=0)).sum(axis=1).argmin()]
                axes.annotate(
                    printable(caption),
                    tuple(middle),
                    (0, 6),
                    textcoords="offset points",
                    fontsize=8,
                    ha="center",
                    path_effects=[withStroke(linewidth=2, foreground="white")],
                )
        axes.set(title=printable(title), xticks=[], yticks=[])
        figure.savefig(path, dpi=130, metadata={"Date": None})
