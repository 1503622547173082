"""Times every job from file to answer, with its tables written, and prints the seconds."""

import argparse
import math
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy

from inputs import convert
from programs import environment, sixhop_command

NOT_CONVERGED, OUT_OF_TIME = 3, 124


def write_tables(graph: list[str], folder: Path) -> str:
    """Makes up what some jobs read beside a graph, or in its place. Returns the id of a node."""
    convert(graph, folder / "edges.tsv")
    ids: dict[str, None] = {}
    edges = 0
    with (folder / "edges.tsv").open() as listing, (folder / "ratings.tsv").open("w") as ratings:
        rows = (line.rstrip("\n").split("\t") for line in listing if not line.startswith("#"))
        next(rows)
        ratings.write("user\titem\trating\n")
        for edges, (source, target, *_) in enumerate(rows, 1):
            ids[source] = ids[target] = None
            ratings.write(f"{source}\t{target}\t{1 + edges % 5}\n")
    (folder / "labels.tsv").write_text(
        "id\tlabel\n" + "".join(f"{node}\t{'ab'[row % 2]}\n" for row, node in enumerate(ids)))
    # As many pairs of variables as the graph has edges.
    samples = numpy.random.default_rng(1).normal(size=(200, math.isqrt(2 * edges) + 1))
    numpy.savetxt(folder / "measurements.tsv", samples, "%.4f", "\t")
    return next(iter(ids))


def all_jobs(graph: list[str], folder: Path, source: str) -> dict[str, list[str]]:
    plain = ("info degrees pagerank distances components cores clustering removal communities "
             "betweenness link-features walk mixing sample predict-links draw models").split()
    return {
        **{job: [job, *graph] for job in plain},
        "bfs": ["bfs", *graph, "--source", source],
        "hyperanf": ["distances", *graph, "--method", "hyperanf"],
        "strong": ["components", *graph, "--strong"],
        "labels": ["communities", *graph, "--method", "labels"],
        "search": ["search", *graph, "--routing", "degree"],
        "predict-labels": ["predict-labels", *graph, "--nodes", str(folder / "labels.tsv"),
                           "--label", "label"],
        "recommend": ["recommend", str(folder / "ratings.tsv")],
        "correlate": ["correlate", str(folder / "measurements.tsv")],
    }


def seconds_for(words: list[str], ranks: int, threads: int, limit: int) -> float:
    """Infinite for a job that the limit stops."""
    with tempfile.TemporaryDirectory() as results:
        command = ["timeout", str(limit), *sixhop_command([*words, "-o", results], ranks)]
        start = time.monotonic()
        done = subprocess.run(command, env=environment(threads), capture_output=True, text=True)
        if done.returncode not in (0, NOT_CONVERGED, OUT_OF_TIME):
            raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
        return math.inf if done.returncode == OUT_OF_TIME else time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/jobs", description=__doc__, allow_abbrev=False,
                                     epilog="Other options, such as --undirected, go to sixhop.")
    parser.add_argument("graph", help="a file or a recipe")
    parser.add_argument("--only", help="the jobs to time, with commas")
    parser.add_argument("--ranks", type=int, default=1)
    parser.add_argument("--trials", type=int, default=3)
    parser.add_argument("--limit", type=int, default=60, help="seconds after which a job stops")
    options, reading = parser.parse_known_args()
    graph = [options.graph, *reading]
    threads = max(1, len(os.sched_getaffinity(0)) // options.ranks)
    with tempfile.TemporaryDirectory() as folder:
        jobs = all_jobs(graph, Path(folder), write_tables(graph, Path(folder)))
        names = options.only.split(",") if options.only else list(jobs)
        if unknown := set(names) - set(jobs):
            parser.error(f"no job {unknown.pop()}; there are {', '.join(jobs)}")
        for name in names:
            seconds = statistics.median(
                seconds_for(jobs[name], options.ranks, threads, options.limit)
                for _ in range(options.trials))
            print(f"{name:<16}{seconds:>8.2f}", flush=True)


if __name__ == "__main__":
    main()
