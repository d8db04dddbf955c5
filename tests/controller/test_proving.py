"""Keep Going, and saving a certificate."""

import numpy as np

from voronoi_gui import check_certificate
from voronoi_gui.core.proof import methods, prover


def test_the_certificate_is_for_the_proof_on_screen(six, tmp_path):
    actions, path = six.window.commands, tmp_path / "six.json"
    assert not actions["save_certificate"].isEnabled()
    six.push("Prove")
    assert not actions["prove_longer"].isEnabled()
    six.menu("save_certificate", path)
    assert six.text("Status") == "Saved six.json, which certifies the best possible partition."
    assert check_certificate.main([str(path)]) == 0
    six.keys("]")
    assert not actions["save_certificate"].isEnabled()


def test_keep_going_takes_up_the_same_proof(launch, monkeypatch):
    monkeypatch.setattr(methods, "_MEDIUM_SECONDS", 0.005)
    points = np.random.default_rng(0).normal(size=(400, 2))
    user = launch(points, points[:4])
    user.push("Prove")
    assert "of the best possible" in user.text("Verdict")
    monkeypatch.delattr(prover, "find_best")
    user.push("Keep Going")
    assert "Best possible: proved" in user.text("Verdict")
    assert not user.window.commands["prove_longer"].isEnabled()
