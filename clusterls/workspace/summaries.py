"""Files' summaries, decoded only when asked for: a commit that adds no class needs just a few."""

from collections.abc import Iterator, Mapping

import msgspec

from clusterls.model import FileSummary

_decode = msgspec.msgpack.Decoder(FileSummary).decode


class Summaries(Mapping[str, FileSummary]):
    def __init__(self, encoded: dict[str, msgspec.Raw]) -> None:
        self._encoded = encoded

    def __getitem__(self, path: str) -> FileSummary:
        return _decode(self._encoded[path])

    def decoded(self) -> dict[str, FileSummary]:
        """All of them, sooner than one by one."""
        return dict(zip(self._encoded, map(_decode, self._encoded.values()), strict=True))

    def __contains__(self, path: object) -> bool:
        return path in self._encoded

    def __iter__(self) -> Iterator[str]:
        return iter(self._encoded)

    def __len__(self) -> int:
        return len(self._encoded)
