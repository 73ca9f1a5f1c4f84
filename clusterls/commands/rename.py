"""`clusterls rename`"""

import argparse
import re
from difflib import get_close_matches
from pathlib import Path

from clusterls.commands.renaming import add_plan_arguments, carry_out, settle_earlier_rename
from clusterls.errors import UserError
from clusterls.model import STUB_ENDINGS, Declaration
from clusterls.output.data import declaration_json
from clusterls.output.findings import shown_path
from clusterls.output.progress import show_progress
from clusterls.output.terminal import printable
from clusterls.paths import prefix_of
from clusterls.rename import Rename, RenameRefusedError, plan_rename, plan_renames
from clusterls.workspace import find_root
from clusterls.workspace.project import is_too_broad
from clusterls.workspace.workspace import open_workspaces

_MOST_CANDIDATES = 20


def configure(parser: argparse.ArgumentParser) -> None:
    meaning = "the class: its name, a qualified name, FILE:NAME or FILE:LINE; or a pattern such as '*Manager'"
    parser.add_argument("old", metavar="OLD", help=meaning)
    parser.add_argument("new", metavar="NEW", help="its new name, or a pattern such as '*Service'")
    add_plan_arguments(parser)


def run(args: argparse.Namespace) -> int:
    here = Path.cwd().resolve()
    root = find_root(here) or here
    if not find_root(here) and is_too_broad(root):
        raise UserError("run this inside a project, not in your home folder")
    settle_earlier_rename(root, args.write)
    name, extra = args.old, {}
    try:
        with show_progress() as progress:
            workspaces = list(open_workspaces([str(root)], use_cache=True, progress=progress))
            declarations = [
                found.under(prefix_of(each.root, root)) if each.root != root else found
                for each in workspaces
                for found in each.declarations()
            ]
            if "*" in args.old + args.new:
                renames = _matching(args.old, args.new, root, declarations)
                plan = plan_renames(workspaces[0], renames, progress=progress)
            else:
                found = _choose(args.old, root, declarations)
                name, extra = found.name, {"declaration": declaration_json(found), "new_name": args.new}
                plan = plan_rename(workspaces[0], found, args.new, progress=progress)
        carry_out(plan, root, args, extra)
    except RenameRefusedError as error:
        raise UserError(printable(f"cannot rename `{name}`: {error}. Nothing was changed.")) from None
    return 0 if plan.renamed else 2


def _matching(old: str, new: str, root: Path, declarations: list[Declaration]) -> list[Rename]:
    """Each `*` in `new` takes the words that it matched in `old`, which may start with `PATH:`."""
    place, _, pattern = old.rpartition(":")
    if pattern.count("*") != new.count("*"):
        raise UserError("OLD and NEW must have the same number of `*`; quote both, or the shell expands them")
    # A `*` ends where a word does, so that `Test*` does not match `Testimony`.
    edge = r"(?:(?<![^\W_])|(?![a-z]))"
    wanted = re.compile(f"{edge}(.*?){edge}".join(map(re.escape, pattern.split("*"))))
    folder = Path(place).resolve() if place else root
    renames = []
    for found in declarations:
        if (match := wanted.fullmatch(found.name)) and (root / found.path).is_relative_to(folder):
            pieces = zip(new.split("*"), [*match.groups(), ""], strict=True)
            renames.append(Rename(found, "".join(map("".join, pieces))))
    if not renames:
        raise UserError(printable(f"no class matches `{old}` in {root}"))
    return [each for each in renames if not each.declaration.foreign]


def _choose(wanted: str, root: Path, declarations: list[Declaration]) -> Declaration:
    file, _, name = wanted.rpartition(":")
    if file and not file.endswith(":"):
        paths = {Path(file).resolve(), root / file}
        declarations = [found for found in declarations if root / found.path in paths]
    else:
        name = wanted
    dotted = re.sub(r"::|\\", ".", name)
    exact = [found for found in declarations if "." in dotted and found.qualified_name == dotted]
    matches = exact or [
        found
        for found in declarations
        if f".{found.qualified_name}".endswith(f".{dotted}") or name == str(found.line)
    ]
    if not matches:
        nearest = get_close_matches(dotted.rpartition(".")[2], {found.name for found in declarations}, n=1)
        advice = f"; did you mean `{nearest[0]}`?" if nearest else ""
        raise UserError(printable(f"no class `{wanted}` in {root}{advice}"))
    # A stub only describes a class, and follows its rename. Merged declarations share a file.
    stubs = {found for found in matches if found.kind == "class" and found.path.endswith(STUB_ENDINGS)}
    matches = [found for found in matches if found not in stubs] or matches
    if len({(found.path, found.qualified_name) for found in matches}) == 1:
        return matches[0]
    lines = [
        f"  {shown_path(root, found.path)}:{found.line}  {printable(found.qualified_name)}"
        for found in matches
    ]
    if len(lines) > _MOST_CANDIDATES:
        lines[_MOST_CANDIDATES:] = [f"  and {len(lines) - _MOST_CANDIDATES:,} more"]
    heading = f"{len(matches):,} classes match `{wanted}`; give one's qualified name, or its FILE:LINE:"
    raise UserError("\n".join([heading, *lines]))
