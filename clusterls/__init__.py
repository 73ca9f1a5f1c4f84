"""Learns how a repository names its classes and says where a name does not fit."""

__version__ = "0.2.0"

PROGRESS_VARIABLE = "CLUSTERLS_PROGRESS"
"""The server sets it to `json` for the commands that it starts."""
