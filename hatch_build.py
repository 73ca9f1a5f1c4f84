"""Puts the lexicon's tables in the wheel, so that an install needs neither wordfreq nor a slow first run."""

import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LexiconHook(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, self.root)
        from clusterls.lexicon.building import build

        build()
        build_data["artifacts"].append("clusterls/lexicon/data/*")
