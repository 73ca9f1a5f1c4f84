"""The rules, one module each, and the knowledge of a project that they share.

A rule's docstring is its documentation. Its module has a `SEVERITY` and a function
`check(declarations, index)` that yields a `Proposal` for each name that it objects to.
"""

# When two rules object to one class, the earlier wins unless the later is more severe.
RULE_NAMES = (
    "misspelled-word",
    "stale-test-name",
    "word-variant",
    "missing-label",
    "word-order",
    "cluster-label",
)
