"""`clusterls embed`"""

import argparse
import re
import sys
from pathlib import Path

from clusterls.commands.outputs import output_path
from clusterls.errors import UserError
from clusterls.output.data import print_json
from clusterls.output.progress import show_progress
from clusterls.output.terminal import printable
from clusterls.output.vectors import print_notes
from clusterls.text import counted, split_lines
from clusterls.vectors.arrays import write_npz
from clusterls.vectors.embedding import (
    DEFAULT_MODEL,
    LIBRARIES,
    MOST_TOKENS,
    embed_texts,
    model_folder,
    phrase_of,
)
from clusterls.vectors.extra import require
from clusterls.vectors.limits import read_limited_text
from clusterls.workspace import Workspace

# A .npz pads every id to the longest, so one runaway line would multiply the size of the file.
MAX_ID_LENGTH = 1000
_IDENTIFIER = re.compile(r"[A-Za-z_][\w.:\\$]*")


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "path", nargs="?", default=".", metavar="PATH", help="the folder or file (default: .)"
    )
    source.add_argument("--names", metavar="FILE", help="embed these lines of any text; - reads stdin")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE.npz", help="where to write the vectors"
    )
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        help="a folder, or NAME[@REVISION] on the Hugging Face hub, with an ONNX export "
        f"(default: {DEFAULT_MODEL})",
    )
    parser.add_argument("--qualified", action="store_true", help="embed fully qualified names")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: argparse.Namespace) -> int:
    require("embed", *LIBRARIES)
    output = output_path(args.output, ".npz")
    with show_progress() as progress:
        if args.names:
            text = read_limited_text(sys.stdin.buffer if args.names == "-" else Path(args.names))
            names = [line.strip() for line in split_lines(text) if line.strip()]
            texts = [phrase_of(name) if _IDENTIFIER.fullmatch(name) else name for name in names]
        else:
            workspace = Workspace.at(args.path, use_cache=not args.no_cache, progress=progress)
            declarations = workspace.declarations_in_focus()
            names = sorted({found.qualified_name if args.qualified else found.name for found in declarations})
            texts = list(map(phrase_of, names))
        if not names:
            raise UserError(
                f"{args.names}: there are no lines of text"
                if args.names
                else f"{args.path}: no class declarations were found"
            )
        progress("Loading the model", 0, 1)
        vectors, cut = embed_texts(texts, model_folder(args.model), progress)
    write_npz(output, [name[:MAX_ID_LENGTH] for name in names], vectors)
    notes = [f"only the first {MOST_TOKENS} tokens of {counted(cut, 'long line')} were read"] * bool(cut)
    width = vectors.shape[1]
    if args.format == "json":
        print_json(
            {
                "names": len(names),
                "dimensions": width,
                "model": args.model,
                "output": str(output),
                "notes": notes,
            }
        )
    else:
        print_notes(notes)
        counts = counted(len(names), "line" if args.names else "name")
        print(printable(f"Wrote {counts} in {width:,} dimensions to {output}."))
    return 0
