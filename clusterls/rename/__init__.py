"""Planning the rename of classes across a project, and carrying the plan out."""

from clusterls.rename.batch import plan_move, plan_rename, plan_renames
from clusterls.rename.plan import Edit, Mention, Plan, Rename, RenameRefusedError, plan_json, renames_for

__all__ = [
    "Edit",
    "Mention",
    "Plan",
    "Rename",
    "RenameRefusedError",
    "plan_json",
    "plan_move",
    "plan_rename",
    "plan_renames",
    "renames_for",
]
