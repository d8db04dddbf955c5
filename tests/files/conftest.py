import pytest

from voronoi_gui.files.delimited import parsers, streaming


@pytest.fixture
def file(tmp_path):
    """Makes a file from text or bytes."""

    def make(content, name="in.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return make


@pytest.fixture
def as_if_large(monkeypatch):
    """Small files take the ways of large ones: many pages, and polars."""
    monkeypatch.setattr(parsers, "BULK_CELLS", 0)
    monkeypatch.setattr(parsers, "PLAIN_BULK_CELLS", 0)
    monkeypatch.setattr(streaming, "BLOCK_BYTES", 4096)


@pytest.fixture(params=["python", "polars"])
def either_parser(request):
    if request.param == "polars":
        request.getfixturevalue("as_if_large")
