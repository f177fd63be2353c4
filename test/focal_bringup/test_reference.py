from pathlib import Path

from support.commands import focal


def test_the_reference_is_current():
    written = (Path(__file__).parents[2] / "docs/reference.md").read_text()
    assert focal("reference").stdout == written, "run: ./run focal reference > docs/reference.md"
