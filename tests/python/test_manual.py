"""The examples of the manual, of the package's docstring, and in examples/."""

import doctest
import runpy
from importlib import metadata

from support import REPOSITORY, solutions

import nq_sat


def test_the_manual_prints_what_it_shows():
    failed, attempted = doctest.testfile(
        str(REPOSITORY / "docs/python.md"), False, encoding="utf-8"
    )
    assert failed == 0 and attempted > 20
    assert tuple(doctest.testmod(nq_sat)) == (0, 1)


def test_the_example(capsys):
    runpy.run_path(str(REPOSITORY / "examples/with_pysat.py"), run_name="__main__")
    printed = dict(line.split(": ", 1) for line in capsys.readouterr().out.splitlines()[9:])
    turned = [it for it in solutions(8) if it == sorted((9 - r, 9 - c) for r, c in it)]
    assert printed["solutions"] == "92"
    assert printed["under a half turn"] == str(len(turned))
    assert printed["with every line"] == "True"
    assert "diagonal from bottom left to top right" in printed["without the last"]


def test_the_page_on_pypi_is_right_and_has_no_link_that_could_die():
    package = metadata.distribution("nq-sat")
    page = package.read_text("METADATA").split("\n\n", 1)[1]
    examples = doctest.DocTestParser().get_doctest(page, {}, "README", None, 0)
    assert tuple(doctest.DocTestRunner().run(examples)) == (0, 5)
    assert "](" not in page and "<img" not in page
    assert {"LICENSE-APACHE", "LICENSE-MIT"} <= {file.name for file in package.files}
