"""The one exception that means "tell the user, without a traceback"."""


class UserError(Exception):
    """Bad usage or bad input. The message names the cause; the exit status is 2."""
