import doctest

from support import REPOSITORY


def test_the_examples_of_the_python_interface_run():
    page = REPOSITORY / "docs" / "vectors-api.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted > failed == 0
