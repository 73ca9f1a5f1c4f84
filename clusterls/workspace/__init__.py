"""The index of a repository: which files it has, what they declare, and the cache of both."""

from clusterls.workspace.project import find_root
from clusterls.workspace.workspace import Workspace

__all__ = ["Workspace", "find_root"]
