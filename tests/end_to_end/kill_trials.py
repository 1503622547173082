"""Kills jobs at seeded random moments, and resumes each on another number of ranks.

Every final answer must equal the uninterrupted one. Usage: kill_trials.py [TRIALS [SEED]]
"""

import collections
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from launch import command, summary

JOBS = (["pagerank", "--iterations", 12], ["bfs", "--source", 1],
        ["bfs", "--source", 1, "--weight", "count"], ["components"], ["cores"],
        ["distances", "--sources", 1500], ["removal", "--by", "core", "--points", "all"],
        ["walk", "--walks-per-node", 3, "--length", 3, "--paths"])
MOMENTS = {"any time": None, "mid-checkpoint": "checkpoint/sixhop-draft-*",
           "mid-result": ".sixhop/staging-*/*.tsv", "mid-commit": ".sixhop/staging-*/summary.json"}


def members(job):
    """The live processes of the session that `job` leads: mpirun gives each rank its own group."""
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _parent, _group, session = status.read_text().rpartition(")")[2].split()[:4]
        except (OSError, ValueError):
            continue
        if int(session) == job.pid and state != "Z":
            yield int(status.parent.name)


def kill(job, known=()):
    for pids in (known, *(members(job) for _ in range(3))):
        for pid in pids:
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:
                pass
    job.wait()


def start(ranks, words, scratch, **options):
    # Killed ranks cannot tidy up, so Open MPI's own files go where the test will remove them.
    environment = dict(os.environ, TMPDIR=str(scratch),
                       OMPI_MCA_btl_vader_backing_directory=str(scratch))
    return subprocess.Popen(command(ranks, *words), env=environment, start_new_session=True,
                            stdout=subprocess.DEVNULL, **options)


def wait_for(job, folder, pattern):
    """Returns false if the job ends first."""
    while job.poll() is None:
        try:
            if any(folder.glob(pattern)):
                return True
        except OSError:
            pass
    return False


def answer(folder):
    return (json.loads((folder / "summary.json").read_text())["result"],
            {table.name: table.read_bytes() for table in folder.glob("*.t[sx][vt]")})


def run_trials(trials, seed, scratch):
    """Returns how many trials were killed at each kind of moment, and how many resumed."""
    chance = random.Random(seed)
    graph = scratch / "graph.txt"
    out = scratch / "out"
    summary(1, "convert", "gen:gnm,n=1e5,edges=4e5", "--to", graph)
    jobs = []
    for job in JOBS:
        words = [*job, graph, "-o", out, "--checkpoint-every", "0s", "--keep-graph", "always"]
        shutil.rmtree(out, ignore_errors=True)
        times = summary(2, *words)["run"]
        jobs.append((words, answer(out), times["load_s"] + times["compute_s"] + times["write_s"]))

    tally = collections.Counter()
    for trial in range(trials):
        words, expected, seconds = chance.choice(jobs)
        first, second = chance.sample(range(1, 8), 2)
        moment = list(MOMENTS)[trial % len(MOMENTS)]
        delay = chance.random() * seconds
        # Half of the trials replace the results of another job.
        shutil.rmtree(out)
        earlier = None
        if chance.random() < 0.5:
            summary(1, "bfs", "gen:grid,side=3", "--source", 0, "-o", out)
            earlier = answer(out)
            words = [*words, "--overwrite"]
        job = start(first, words, scratch, stderr=subprocess.DEVNULL)
        wait_for(job, out, ".sixhop/staging-*")
        pids = list(members(job))
        if moment in ("any time", "mid-checkpoint"):
            time.sleep(delay if moment == "any time" else delay / 2)
        caught = wait_for(job, out, MOMENTS[moment]) if MOMENTS[moment] else job.poll() is None
        kill(job, pids if caught else ())
        tally[moment if caught else "already done"] += 1

        where = f"trial {trial}: {words[0]} killed on {first} ranks {moment}, resumed on {second}"
        if (out / "summary.json").exists():
            assert answer(out) in (expected, earlier), f"{where}: the results are not whole"
        tally["resumed from a checkpoint"] += summary(second, *words)["run"]["resumed"]
        assert answer(out) == expected, f"{where}: the answer differs"
        assert not (out / "checkpoint").exists(), f"{where}: checkpoints are left"
    return tally


if __name__ == "__main__":
    count, seed = (*map(int, sys.argv[1:]), *(200, 1)[len(sys.argv) - 1:])
    with tempfile.TemporaryDirectory(prefix="sixhop-kill-") as folder:
        print(f"all {count} answers are equal:", dict(run_trials(count, seed, Path(folder))))
