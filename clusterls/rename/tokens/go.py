"""What Go adds: packages that are imported by path, and fields named after the types that they embed."""

import posixpath
import re
from collections import defaultdict
from functools import cached_property

from clusterls.paths import folder_of
from clusterls.rename.file import File, remembered
from clusterls.rename.sources import Sources
from clusterls.rename.target import Changes, Keep, Target, Verdict
from clusterls.rename.tokens.homonyms import GO_FIELDS
from clusterls.rename.tokens.imports import Import
from clusterls.rename.tokens.judge import TokenJudge
from clusterls.rename.tokens.lookup import Lookup
from clusterls.rename.tokens.roles import Role
from clusterls.rename.trees import field, outermost, parent_of
from clusterls.scan.source import module_name

_IMPORT = re.compile(r'(?m)(?:^|import|[(;])[ \t]*(?:(?!import)([\w.]+)[ \t]*)?"([\w.~/-]+)"')


class GoLookup(Lookup):
    @remembered
    def imports(self, file: File) -> dict[str, list[Import]]:
        imports = defaultdict(list)
        for alias, path in _IMPORT.findall(re.split(r"(?m)^(?:func|type|var|const)\b", file.text)[0]):
            names, package = ["", "(library)"], re.sub(r"[/.]v\d+$", "", path).rpartition("/")[2]
            if own := _packages(self.sources).get(path):
                names = ["", *filter(None, module_name(own).split("."))]
                package = "".join(re.findall(r"(?m)^package\s+(\w+)", self.sources.file(own).text)[:1])
            bound = "*" if alias == "." else alias or package.removeprefix("go-").removesuffix("_test")
            imports[bound].append(Import(tuple(names), -1, range(len(file.source))))
        return imports


class GoJudge(TokenJudge):
    def __init__(self, target: Target) -> None:
        super().__init__(target, GoLookup)

    def judge_use(self, file: File, offset: int, names: list[str], role: Role) -> Verdict:
        if role is not Role.FIELD or (len(names) == 2 and names[0] in self.lookup.imports(file)):
            return super().judge_use(file, offset, names, role)
        if True not in self._embeddings:
            return Keep.OTHER
        if f"{GO_FIELDS}.{self.old}=" in self.homonyms.values or False in self._embeddings:
            raise self.target.unsure(file, offset)
        is_plain = self.old[0].islower() or len(names) == 1
        return self.new if is_plain else self.target.assume(file, offset, is_member=True)

    def verify(self, changes: Changes) -> None:
        for path, offset in changes if self.old[0].isupper() and not self.new[0].isupper() else ():
            if self.sources.file(path).before(offset, 1) == b".":
                raise self.sources.file(path).refusal(offset, f"`{self.new}` would not be exported")

    @cached_property
    def _embeddings(self) -> set[bool]:
        """For each field that embeds a type of the name, whether that type is the class."""
        found = set()
        for file, roles in self.homonyms.roles.items():
            for offset in (at for at, role in roles.items() if role is Role.TYPE):
                holder = parent_of(outermost(file.node_at(offset), ("qualified_type", "generic_type")))
                if holder.type == "field_declaration" and not field(holder, "name"):
                    found.add(isinstance(self.judge(file, offset, self.old), str))
        return found


@remembered
def _packages(sources: Sources) -> dict[str, str]:
    """One file of each package, by the path that imports it."""
    packages = {}
    paths = sorted(sources.ending(".go"), key=lambda path: not path.endswith(("main.go", "gen.go")))
    for folder, path in {folder_of(path): path for path in paths}.items():
        manifest = sources.nearest(path, "go.mod")
        module = re.search(r'(?m)^module\s+"?([^\s"]+)', sources.file(manifest).text if manifest else "")
        inner = posixpath.relpath(f"/{folder}", f"/{folder_of(manifest)}")
        packages[posixpath.normpath(f"{module[1]}/{inner}") if module else folder] = path
    return packages
