import re

import pytest

from clusterls.rename import RenameRefusedError, plan_rename
from clusterls.rename.plan import edited
from clusterls.workspace import Workspace

MARK = re.compile(r"«(.*?)(?:→(.*?))?»")


class Renaming:
    """Renames the class at the first marked declaration. `«Old»` must become `New`; `«a→b»`, `b`."""

    def __init__(self, project):
        self.project = project

    def plan(self, files, new="New", buffers=()):
        self.project.write({path: MARK.sub(r"\1", text) for path, text in files.items()})
        workspace = Workspace(self.project.root, use_cache=False)
        marked = [
            (path, text.count("\n", 0, match.start()) + 1, match[1])
            for path, text in files.items()
            for match in MARK.finditer(text)
        ]
        declared = {(found.path, found.line, found.name): found for found in workspace.declarations()[::-1]}
        declaration = next(declared[place] for place in marked if place in declared)
        return plan_rename(workspace, declaration, new, dict(buffers))

    def __call__(self, files, new="New"):
        plan = self.plan(files, new)
        got = {path: edited(MARK.sub(r"\1", text), plan.edits.get(path, [])) for path, text in files.items()}
        assert got == {path: MARK.sub(lambda match: match[2] or new, text) for path, text in files.items()}
        return plan

    def refusal(self, files, new="New"):
        with pytest.raises(RenameRefusedError) as refusal:
            self.plan(files, new)
        return str(refusal.value)


@pytest.fixture
def rename(project):
    return Renaming(project)
