"""Planning the rename of a class across a project, and carrying the plan out."""

from clusterls.rename.plan import Edit, Mention, Plan, RenameRefusedError
from clusterls.rename.planner import can_rename, plan_rename

__all__ = ["Edit", "Mention", "Plan", "RenameRefusedError", "can_rename", "plan_rename"]
