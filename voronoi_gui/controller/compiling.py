"""Compiles the kernels after the first launch, so that the first large table finds them ready."""

import sys

from voronoi_gui.controller.jobs import Jobs
from voronoi_gui.controller.preferences import stored_settings
from voronoi_gui.core.engine.loading import compile_ahead
from voronoi_gui.core.engine.stamp import core_digest

_KEY = "compiled_for"


def compile_once(jobs: Jobs) -> None:
    stamp = f"{core_digest():x} {sys.prefix}"
    if stored_settings().value(_KEY, "", str) != stamp:
        jobs.start("compile", compile_ahead, lambda _: stored_settings().setValue(_KEY, stamp))
