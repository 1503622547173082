"""Runs the built programs as users do."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SIXHOP_BUILD", SOURCE / "build"))
DATA = Path(os.environ.get("SIXHOP_TEST_DATA", SOURCE / "../shared/data"))
KARATE = SOURCE / "examples/karate.tsv"
RANK_COUNTS = (1, 2, 3, 7)

for name, value in {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
                    "OMPI_MCA_rmaps_base_oversubscribe": "1", "OMPI_MCA_pml": "ob1",
                    "OMPI_MCA_odls_base_sigkill_timeout": "0"}.items():
    os.environ.setdefault(name, value)


def command(ranks, *words, program="sixhop"):
    launcher = [os.environ.get("SIXHOP_MPIEXEC", "mpirun"), "-n", ranks] if ranks > 1 else []
    return [str(word) for word in (*launcher, BUILD / program, *words)]


def run(ranks, *words, **options):
    return subprocess.run(command(ranks, *words, **options), capture_output=True, text=True,
                          timeout=200)


def summary(ranks, *words, **options):
    done = run(ranks, *words, "--json", **options)
    if done.returncode != 0:
        raise AssertionError(f"{words} on {ranks} ranks gave {done.returncode}: {done.stderr}")
    return json.loads(done.stdout)


def rows(path):
    with open(path, newline="") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def by_node(folder, name, kind=float):
    return {row["node"]: kind(row[name]) for row in rows(folder / "nodes.tsv")}


class ScratchTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="sixhop-test-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.out = self.scratch / "out"


def skip(reason):
    print("skipped:", reason)
    sys.exit(77)
