import pytest

from clusterls.config import Settings
from clusterls.corpus import Corpus
from clusterls.scan.languages import language_of
from clusterls.scan.source import scan_source
from clusterls.workspace.judging import findings_on


@pytest.fixture
def judged():
    """Judge sources given by path; the answer maps each reported name to its finding."""

    def run(files, with_hints=False, **settings):
        corpus = Corpus(
            {path: scan_source(path, files[path].encode()) for path in filter(language_of, files)}
        )
        findings = findings_on(
            corpus.declarations,
            corpus,
            Settings(**settings),
            lambda path: files.get(path, ""),
            hints=with_hints,
        )
        assert len({finding.declaration for finding in findings}) == len(findings)
        return {finding.declaration.name: finding for finding in findings}

    return run


@pytest.fixture
def suggested(judged):
    return lambda files, **settings: {
        name: (finding.rule, finding.suggestion) for name, finding in judged(files, **settings).items()
    }
