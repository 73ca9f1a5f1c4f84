"""`clusterls embed`"""

import argparse

from clusterls.commands.outputs import output_path
from clusterls.errors import UserError
from clusterls.output.data import print_json
from clusterls.output.progress import show_progress
from clusterls.output.terminal import printable
from clusterls.text import counted
from clusterls.vectors.arrays import write_npz
from clusterls.vectors.extra import require
from clusterls.workspace import Workspace

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", nargs="?", default=".", metavar="PATH", help="the folder or file (default: .)"
    )
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE.npz", help="where to write the vectors"
    )
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        help=f"a folder, or a name on the Hugging Face hub, with an ONNX export (default: {DEFAULT_MODEL})",
    )
    parser.add_argument("--qualified", action="store_true", help="embed fully qualified names")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: argparse.Namespace) -> int:
    require("embed", "onnxruntime", "tokenizers", "huggingface_hub")
    output = output_path(args.output, ".npz")
    with show_progress() as progress:
        workspace = Workspace.at(args.path, use_cache=not args.no_cache, progress=progress)
        declarations = workspace.declarations_in_focus()
        names = sorted({found.qualified_name if args.qualified else found.name for found in declarations})
        if not names:
            raise UserError(f"{args.path}: no class declarations were found")
        from clusterls.vectors.embedding import embed_names, model_folder

        progress("Loading the model", 0, 1)
        vectors = embed_names(names, model_folder(args.model), progress)
    write_npz(output, names, vectors)
    if args.format == "json":
        print_json(
            {"names": len(names), "dimensions": vectors.shape[1], "model": args.model, "output": str(output)}
        )
    else:
        print(
            printable(f"Wrote {counted(len(names), 'name')} in {vectors.shape[1]:,} dimensions to {output}.")
        )
    return 0
