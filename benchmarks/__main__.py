"""Runs every benchmark, or those named, one process after another."""

import argparse
import os
import subprocess
import sys

NAMES = (
    "frames",
    "launch",
    "workday",
    "interfaces",
    "lloyd",
    "sweep",
    "reading",
    "search",
    "proof",
    "analysis",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
parser.add_argument("--quick", action="store_true", help="leave out the largest sizes")
options = parser.parse_args()
if unknown := set(options.names) - set(NAMES):
    parser.error(f"there is no benchmark called {unknown.pop()}")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # it would slow every start
for name in options.names or NAMES:
    script = f"from benchmarks.{name} import run; run({options.quick})"
    subprocess.run([sys.executable, "-c", script], check=True)
