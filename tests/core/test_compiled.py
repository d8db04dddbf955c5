import importlib
import shutil
import sys

import numba
import pytest

from voronoi_gui.core.engine import stamp
from voronoi_gui.core.engine.compiled import kernel


def test_a_kernel_works_where_it_cannot_be_cached():
    homeless = {}
    exec(compile("def double(x): return 2 * x", "/no/such/folder/file.py", "exec"), homeless)
    assert kernel(homeless["double"])(21) == 42


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Makes the same kernel anew, as another process would, with its cache under `tmp_path`."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "doubling.py").write_text("def double(x): return 2 * x")
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda: kernel(importlib.import_module("doubling").double)
    del sys.modules["doubling"]


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_truncated_cache_is_written_afresh(ending, kept, fresh_kernel, tmp_path):
    fresh_kernel()(1)
    (file,) = tmp_path.rglob(f"*.{ending}")
    file.write_bytes(file.read_bytes()[: int(kept * file.stat().st_size)])
    for hits in (0, 1):
        double = fresh_kernel()
        assert double(21) == 42
        assert double.stats.cache_hits.total() == hits


def test_a_cache_that_can_no_longer_be_written_is_done_without(fresh_kernel, tmp_path):
    double = fresh_kernel()
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").touch()
    assert double(21) == 42


def test_a_change_anywhere_in_the_core_outdates_the_cache(fresh_kernel, tmp_path, monkeypatch):
    monkeypatch.setattr(stamp, "__file__", str(tmp_path / "core/engine/stamp.py"))
    monkeypatch.setattr(stamp, "core_digest", stamp.core_digest.__wrapped__)
    (tmp_path / "core").mkdir()
    for tolerance, hits in ((1, 0), (1, 1), (2, 0)):
        (tmp_path / "core/other.py").write_text(f"TOLERANCE = {tolerance}")
        double = fresh_kernel()
        assert (double(21), double.stats.cache_hits.total()) == (42, hits)
