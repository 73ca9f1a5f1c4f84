"""Carrying out a plan on disk: all of it, or none."""

import codecs
import os
import shutil
import signal
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from clusterls.errors import UserError
from clusterls.paths import prefix_of
from clusterls.rename.plan import Plan, RenameRefusedError, edited
from clusterls.text import decode, encoding_of
from clusterls.workspace.git import GitError, fields_of, run_git
from clusterls.workspace.project import git_root

_STAGE_PREFIX = ".clusterls-rename-"
_JOURNAL = "journal.json"
_WITHOUT_BOM = {
    "utf-8-sig": ["utf-8"],
    "utf-16": ["utf-16-le", "utf-16-be"],
    "utf-32": ["utf-32-le", "utf-32-be"],
}


class Rewrite(Struct, frozen=True):
    """One file, before and after."""

    path: str
    new_path: str
    before: bytes
    after: bytes


def rewrites_of(root: Path, plan: Plan) -> list[Rewrite]:
    rewrites = []
    for path in sorted({*plan.edits, *plan.moves}):
        before = after = (root / path).read_bytes()
        if path in plan.edits:
            if decode(before, path) != plan.texts[path]:
                raise _changed_meanwhile(path)
            after = _encoded_like(before, plan.texts[path], edited(plan.texts[path], plan.edits[path]), path)
        rewrites.append(Rewrite(path, plan.moves.get(path, path), before, after))
    return rewrites


def write(root: Path, rewrites: list[Rewrite]) -> None:
    """Stage both versions of every file, then swap. Undoing a swap needs no free space."""
    for rewrite in rewrites:
        _refuse_read_only(root, rewrite.path)
    stage = Path(tempfile.mkdtemp(prefix=_STAGE_PREFIX, dir=root))
    try:
        _stage(root, stage, rewrites)
        with _signals_held():
            _swap(root, stage, rewrites)
            (stage / _JOURNAL).unlink()
            shutil.rmtree(stage)
            _remove_empty_folders(root / rewrite.path for rewrite in rewrites)
            _stage_changes_of_case(root, rewrites)
    except BaseException as error:
        with _signals_held():
            _undo(root, stage)
        if isinstance(error, OSError):
            raise UserError(f"cannot write the files ({error.strerror}), so none was changed") from None
        raise


def unfinished(root: Path) -> list[Path]:
    """What a killed `write` left behind."""
    return [stage for stage in root.glob(f"{_STAGE_PREFIX}*") if stage.is_dir() and not stage.is_symlink()]


def recover(root: Path) -> None:
    with _signals_held():
        for stage in unfinished(root):
            _undo(root, stage)


def refuse_unwritable(root: Path, path: str, text: str, new_name: str) -> None:
    """Tells early what `rewrites_of` and `write` would refuse."""
    _refuse_read_only(root, path)
    if not (text + new_name).isascii():
        _encoded_like((root / path).read_bytes(), text, new_name, path)


def _refuse_read_only(root: Path, path: str) -> None:
    for each in (root / path, (root / path).parent):
        if not os.access(each, os.W_OK) or not each.stat().st_mode & stat.S_IWUSR:
            raise RenameRefusedError(f"{each.relative_to(root).as_posix()} is read-only")


def _encoded_like(data: bytes, old: str, new: str, path: str) -> bytes:
    """`new`, in the encoding and with the BOM that make `old` into `data`."""
    encoding = codecs.lookup(encoding_of(data) or "utf-8").name
    for codec in _WITHOUT_BOM.get(encoding, [encoding]):
        for mark in ("", "\ufeff"):
            if (mark + old).encode(codec, "replace") == data:
                # A legacy code page is only guessed, so no letter that the file lacks is written in it.
                if codec.startswith("utf") or "".join({*new} - {*old}).isascii():
                    return (mark + new).encode(codec)
                raise RenameRefusedError(f"{path}: it is not Unicode, so it cannot hold the new name safely")
    raise RenameRefusedError(f"{path}: not valid {encoding}, so rewriting it would change other bytes")


def _stage(root: Path, stage: Path, rewrites: list[Rewrite]) -> None:
    (stage / ".gitignore").write_text("*\n")
    for number, rewrite in enumerate(rewrites):
        original = (root / rewrite.path).stat()
        for ending, data in (("old", rewrite.before), ("new", rewrite.after), ("next", rewrite.after)):
            _save(stage / f"{number}.{ending}", data, original)
        os.utime(stage / f"{number}.old", ns=(original.st_atime_ns, original.st_mtime_ns))
    journal = msgspec.json.encode([(rewrite.path, rewrite.new_path) for rewrite in rewrites])
    _save(stage / "journal.part", journal, (stage / ".gitignore").stat())
    os.replace(stage / "journal.part", stage / _JOURNAL)


def _save(path: Path, data: bytes, like: os.stat_result) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    made = path.stat()
    if (made.st_uid, made.st_gid) != (like.st_uid, like.st_gid):
        with suppress(PermissionError):  # Only root can give a file away.
            os.chown(path, like.st_uid, like.st_gid)
    path.chmod(stat.S_IMODE(like.st_mode))


def _swap(root: Path, stage: Path, rewrites: list[Rewrite]) -> None:
    for number, rewrite in enumerate(rewrites):
        if (root / rewrite.path).read_bytes() != rewrite.before:
            raise _changed_meanwhile(rewrite.path)
        os.replace(stage / f"{number}.next", root / rewrite.path)
        (root / rewrite.new_path).parent.mkdir(parents=True, exist_ok=True)
        os.replace(root / rewrite.path, root / rewrite.new_path)


def _stage_changes_of_case(root: Path, rewrites: list[Rewrite]) -> None:
    """Where it ignores case, git would never notice such a move, and a commit would keep the old name."""
    moves = {
        r.path: r.new_path for r in rewrites if r.path != r.new_path and r.path.lower() == r.new_path.lower()
    }
    with suppress(GitError):  # Outside a repository there is nothing to stage.
        if moves and run_git(root, "config", "--bool", "core.ignorecase").stdout.strip() == b"true":
            prefix = prefix_of(root, git_root(root) or root)
            listed = run_git(
                root, "ls-files", "-z", "--stage", "--", *(f":(literal){path}" for path in moves)
            )
            entries = [entry.partition("\t") for entry in fields_of(listed.stdout)]
            feed = [
                f"0 {info[7:]}\t{prefix}{old}\0{info}\t{prefix}{moves[old]}\0" for info, _, old in entries
            ]
            run_git(root, "update-index", "-z", "--index-info", feed="".join(feed))


def _undo(root: Path, stage: Path) -> None:
    """Put back each swapped file. If one was edited since, nothing is touched and the stage stays."""
    journal = stage / _JOURNAL
    try:
        pairs = (
            msgspec.json.decode(journal.read_bytes(), type=list[tuple[str, str]]) if journal.exists() else []
        )
    except msgspec.DecodeError:
        raise UserError(f"{journal}: damaged; check the project's files, then delete that folder") from None
    steps = []
    for number, (path, new_path) in enumerate(pairs):
        if (stage / f"{number}.next").exists() or not (stage / f"{number}.old").exists():
            continue
        old, new = root / path, root / new_path
        if not all(each.resolve().is_relative_to(root.resolve()) for each in (old, new)):
            raise UserError(f"{journal}: names a file outside the project; delete that folder")
        current = old if old.exists() else new
        if not current.exists() or current.read_bytes() != (stage / f"{number}.new").read_bytes():
            raise UserError(
                f"a rename was cut short, and {path} has changed since; its old text is in "
                f"{stage / f'{number}.old'}. Put things right by hand, then delete that folder"
            )
        steps.append((current, old, stage / f"{number}.old"))
    for current, old, original in steps:
        os.replace(current, old)
        os.replace(original, old)
    _remove_empty_folders(current for current, _, _ in steps)
    journal.unlink(missing_ok=True)
    shutil.rmtree(stage, ignore_errors=True)


def _remove_empty_folders(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):
            os.removedirs(file.parent)


def _changed_meanwhile(path: str) -> RenameRefusedError:
    return RenameRefusedError(f"{path} changed while the rename was being planned; try again")


@contextmanager
def _signals_held() -> Iterator[None]:
    """Ctrl-C and polite kills are too late once files are being swapped, which takes moments."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = [signal.signal(number, signal.SIG_IGN) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
