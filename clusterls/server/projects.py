"""Which projects the editor's folders and files belong to, each indexed once."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from clusterls.config import Settings, load_settings
from clusterls.errors import UserError
from clusterls.rules import RULE_NAMES
from clusterls.server.places import Buffer
from clusterls.workspace.live import LiveProject
from clusterls.workspace.project import find_root, is_too_broad
from clusterls_engine.progress import Progress


class Projects:
    def __init__(self) -> None:
        self.by_root: dict[Path, LiveProject] = {}
        """Replaced, never changed, so that another thread can read it."""
        self.problems: list[str] = []
        """What is wrong with the projects' settings and baselines. The last good settings stay in use."""

    def survey(self, folders: list[Path], files: list[Path], progress: Progress) -> set[Path]:
        """Look at the disk: open, refresh and drop projects. Returns the roots of those that changed."""
        roots, lone = _starting_points(folders, files)
        projects, changed, self.problems = {}, set(), []
        pending = roots | lone
        while pending:
            root = pending.pop()
            if root in projects or not root.is_dir():
                continue
            project = self.by_root.get(root)
            settings = self._settings(root, project)
            if project is None or project.lone_files != (root in lone):
                progress("Scanning", 0, 1)
                project = LiveProject(root, settings, progress, lone_files=root in lone)
                changed.add(root)
            elif project.refresh(settings, progress):
                changed.add(root)
            projects[root] = project
            self.problems += filter(None, [project.workspace.baseline.problem])
            nested = [root / path for path in project.workspace.snapshot.listing.nested_roots()]
            pending.update(
                inner
                for inner in nested
                if _is_below(inner, folders) or any(file.is_relative_to(inner) for file in files)
            )
        self.by_root = projects
        return changed

    def owner(self, file: Path) -> tuple[LiveProject, str] | None:
        """The innermost project that holds `file`, and the file's path in it."""
        projects = self.by_root
        for root in file.parents:
            if root in projects and (root == file.parent or not projects[root].lone_files):
                return projects[root], file.relative_to(root).as_posix()
        return None

    def buffers_of(self, project: LiveProject, buffers: Mapping[Path, Buffer]) -> dict[str, Buffer]:
        owners = ((self.owner(file), buffer) for file, buffer in buffers.items())
        return {owner[1]: buffer for owner, buffer in owners if owner and owner[0] is project}

    def _settings(self, root: Path, project: LiveProject | None) -> Settings:
        try:
            return load_settings(root, RULE_NAMES)
        except (UserError, OSError) as error:
            self.problems.append(str(error))
            return project.workspace.settings if project else Settings()


def _starting_points(folders: list[Path], files: list[Path]) -> tuple[set[Path], set[Path]]:
    """The roots to walk, and the folders whose open files are judged alone. A home is never walked."""

    def root_of(folder: Path) -> Path | None:
        root = find_root(folder)
        return root if root and not is_too_broad(root) else None

    walkable = [folder for folder in folders if not is_too_broad(folder)]
    outermost = [folder for folder in walkable if not _is_below(folder.parent, walkable)]
    roots = {root for folder in walkable if (root := root_of(folder))}
    roots |= {folder for folder in outermost if not root_of(folder)}
    # Beside real workspace folders, a file from elsewhere is a library's, reached by "go to definition".
    strays = {
        file.parent
        for file in files
        if not _is_below(file, roots) and (not walkable or _is_below(file, folders))
    }
    return roots | {root for folder in strays if (root := root_of(folder))}, {
        f for f in strays if not root_of(f)
    }


def _is_below(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)
