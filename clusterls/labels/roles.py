"""General knowledge of the last words of class names, for projects too small to show it."""

BUILDING_BLOCKS = frozenset(["adapter", "base", "impl", "mixin"])
"""These say how a class is used, so they stand beside any label."""

ROLES = frozenset(
    """action activity builder client command component config configuration consumer context controller
    converter dao dialog directive dto endpoint entity error event exception factory filter form fragment
    gateway generator guard handler helper interceptor job listener loader manager mapper middleware model
    module options params parser plugin policy presenter processor props provider repo repository request
    resolver resource response result router serializer service settings spec state store strategy task test
    tests util utils validator view widget worker""".split()  # noqa: SIM905
)
"""These say what a class is, so one takes the place of another."""

SYNONYMS = [
    group.split()
    for group in (
        "error exception",
        "test tests spec specs suite",
        "job task worker",
        "config configuration",
        "controller routes",
    )
]


def are_synonyms(first: str, second: str) -> bool:
    """Also true of two words for a doer with one root, such as `comparer` and `comparator`."""
    if first[:6] == second[:6] and first.endswith(("er", "or")) and second.endswith(("er", "or")):
        return True
    return any(first in group and second in group for group in SYNONYMS)
