"""Labels."""

SEVERITIES = ("info",)


def candidates(declarations, context):
    return ()
