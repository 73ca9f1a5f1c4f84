"""Regular expressions that mean the same on every supported Python."""

import re
import sys
from functools import cache

_POSSESSIVE_GROUP_END = rb"\\.|(\))(?=[*+?]\+)"


@cache
def regex(pattern: bytes, flags: int = 0) -> re.Pattern[bytes]:
    """Compile `pattern`, which may repeat a group possessively.

    Before 3.11.5 (Debian 12 has 3.11.2), such a group keeps the text of its last, failed, attempt.
    One more alternative, which never matches, makes it give that back.
    """
    if sys.version_info < (3, 11, 5):
        pattern = re.sub(_POSSESSIVE_GROUP_END, lambda end: b"|(?!))" if end[1] else end[0], pattern)
    return re.compile(pattern, flags)
