import pytest

from clusterls.config import Settings
from clusterls.rules.index import Index
from clusterls.rules.judge import judge
from clusterls.scan.source import scan_source


@pytest.fixture
def judged():
    """Judge sources given by path; the answer maps each reported name to its finding."""

    def run(files, **settings):
        summaries = {path: scan_source(path, text.encode()) for path, text in files.items()}
        index = Index(summaries, Settings(**settings), files.__getitem__)
        findings = judge(index.declarations(), index)
        assert len({finding.declaration for finding in findings}) == len(findings)
        return {finding.declaration.name: finding for finding in findings}

    return run


@pytest.fixture
def suggested(judged):
    return lambda files, **settings: {
        name: (finding.rule, finding.suggestion) for name, finding in judged(files, **settings).items()
    }
