"""A typo that any fitted weights report, since twelve names beside it have the right word."""

from support import TOPICS, python_classes

MANAGERS = python_classes([f"{topic}Manager" for topic in TOPICS], "Manager")
USERS = "class UserManagr(Manager): ...\n" + MANAGERS
"""Thirteen classes, with the typo on the first line."""


def managers_in(extension, declaration):
    """The twelve names in another language, as one file."""
    return {f"managers.{extension}": "\n".join(declaration % f"{topic}Manager" for topic in TOPICS)}
