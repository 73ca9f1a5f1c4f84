"""The lcSubstr distance between two names."""

from difflib import SequenceMatcher


def longest_common_substring(first: str, second: str) -> str:
    """The longest run of code points that both names hold; the earliest in `first` on a tie."""
    match = SequenceMatcher(None, first, second, autojunk=False).find_longest_match()
    return first[match.a : match.a + match.size]


def lc_substring_distance(first: str, second: str) -> float:
    """The share of the longer name that the longest common substring leaves uncovered."""
    longer = max(len(first), len(second), 1)
    return 0.0 if first == second else (longer - len(longest_common_substring(first, second))) / longer
