"""Labels."""

SEVERITIES = ("hint",)


def candidates(declarations, context):
    return ()
