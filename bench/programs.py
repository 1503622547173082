"""How to time sixhop and each peer on one piece of work."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Sequence

from inputs import SIXHOP, Graph


@dataclass(frozen=True)
class Timing:
    seconds: float
    whole_s: float
    peak_bytes: int


@dataclass(frozen=True)
class Program:
    name: str
    # Null for a peer that is not installed.
    time: Optional[Callable[[Graph, int], Timing]]


Words = Callable[[Graph, int], list[str]]


def environment(threads: int) -> dict[str, str]:
    return dict(os.environ, OMP_NUM_THREADS=str(threads), OMPI_ALLOW_RUN_AS_ROOT="1",
                OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")


def sixhop_command(words: list[str], ranks: int) -> list[str]:
    launcher = ["mpirun", "--oversubscribe", "-np", str(ranks)] if ranks > 1 else []
    return [*launcher, SIXHOP, *words]


def run(command: list[str], threads: int) -> tuple[str, float, int]:
    """Returns the output, the wall time and the peak memory of the largest process."""
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.monotonic()
        done = subprocess.run(["time", "-f", "%M", "-o", peak.name, *command],
                              env=environment(threads), capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr, time.monotonic() - start, int(peak.read()) * 1024


def numbers_after(label: str, text: str) -> list[float]:
    return [float(number) for number in re.findall(label + r"\s*([0-9.e+-]+)", text)]


def find_peer(setting: str, name: str) -> Optional[str]:
    return shutil.which(name, path=os.environ.get(setting))


def time_sixhop(words: list[str], ranks: int, threads: int, key: str = "compute_s") -> Timing:
    output, whole_s, _ = run(sixhop_command([*words, "--json"], ranks), threads)
    summary = json.JSONDecoder().raw_decode(output)[0]["run"]
    return Timing(summary[key], whole_s, summary["peak_memory_bytes"])


def sixhop(words: Words, ranks: int, threads: int, key: str = "compute_s") -> Program:
    return Program(f"sixhop {ranks}x{threads}",
                   lambda graph, trial: time_sixhop(words(graph, trial), ranks, threads, key))


def unpack_then_load(program: str, load: Program) -> Program:
    """The time of the codec's own program, writing nowhere, plus that of loading the plain file."""
    def measure(graph: Graph, trial: int) -> Timing:
        assert load.time is not None
        _, whole_s, _ = run([program, "-t", graph.packed(program)], 1)
        plain = load.time(graph, trial)
        return Timing(whole_s + plain.seconds, whole_s + plain.whole_s, plain.peak_bytes)
    return Program(f"{program}+load", measure if shutil.which(program) else None)


def vectors_one_by_one(cores: int) -> Program:
    """What link-features gives, from separate jobs. A truncated PageRank that is summed by itself
    takes at least the sweeps of a whole one, so it is charged as one."""
    jobs: list[tuple[int, Words]] = [
        (5, lambda g, _: ["pagerank", g.store()]),
        (1, lambda g, _: ["pagerank", g.store(), "--teleport", g.some_nodes()]),
        (1, lambda g, _: ["distances", g.store(), "--method", "hyperanf", "--runs", "1"])]

    def measure(graph: Graph, trial: int) -> Timing:
        runs = [(times, time_sixhop(words(graph, trial), 1, cores)) for times, words in jobs]
        return Timing(sum(times * one.seconds for times, one in runs),
                      sum(times * one.whole_s for times, one in runs),
                      max(one.peak_bytes for _, one in runs))
    return Program("one by one", measure)


def gap(kernel: str, words: Words, cores: int, label: str = "Average Time:",
        repeats: int = 1) -> Program:
    """`repeats` scales the time, for work that GAP would do as that many runs."""
    path = find_peer("SIXHOP_GAP", kernel)

    def measure(graph: Graph, trial: int) -> Timing:
        output, whole_s, peak = run([str(path), "-n", "1", *words(graph, trial)], cores)
        return Timing(repeats * sum(numbers_after(label, output)), whole_s, peak)
    return Program("GAP", measure if path and find_peer("SIXHOP_GAP", "converter") else None)


def gap_file(graph: Graph, weighted: bool = False) -> list[str]:
    converter = str(find_peer("SIXHOP_GAP", "converter"))
    return ["-f", graph.made(".wsg" if weighted else ".sg", lambda path: run(
        [converter, *(["-wsf", graph.weighted_text()] if weighted else ["-sf", graph.text()]),
         "-b", str(path)], os.cpu_count() or 1))]


def gemini(toolkit: str, words: Words, cores: int) -> Program:
    """Takes the best of the runs that Gemini makes."""
    path = find_peer("SIXHOP_GEMINI", toolkit) if "SIXHOP_GEMINI" in os.environ else None

    def measure(graph: Graph, trial: int) -> Timing:
        output, whole_s, peak = run([str(path), *words(graph, trial)], cores)
        return Timing(min(numbers_after("exec_time=", output)), whole_s, peak)
    return Program("Gemini", measure if path else None)


def grape(application: str, cores: int) -> Program:
    path = find_peer("SIXHOP_GRAPE", "run_app")

    def measure(graph: Graph, _trial: int) -> Timing:
        nodes = graph.made(".v", lambda file: file.write_text(
            "".join(f"{node}\n" for node in range(graph.nodes))))
        with tempfile.TemporaryDirectory() as results:
            output, whole_s, peak = run(
                [str(path), "--application", application, "--opt", "--vfile", nodes, "--efile",
                 graph.text(), "--app_concurrency", str(cores), "--out_prefix", results], cores)
        return Timing(max(numbers_after("run algorithm:", output)), whole_s, peak)
    return Program("libgrape", measure if path else None)


def thunderrw(length: int, cores: int) -> Program:
    """One uniform walk from each node that has an edge."""
    path = find_peer("SIXHOP_THUNDERRW", "deepwalk.out")

    def measure(graph: Graph, _trial: int) -> Timing:
        output, whole_s, peak = run([str(path), "-f", graph.lists(), "-n", str(cores), "-em", "0",
                                     "-sm", "0", "-l", str(length + 1)], cores)
        return Timing(max(numbers_after(r"Walking time \(seconds\):", output)), whole_s, peak)
    return Program("ThunderRW", measure if path else None)


def knightking(app: str, length: int, cores: int, weighted: bool = False,
               words: Sequence[str] = ()) -> Program:
    """One walk from each node."""
    path = find_peer("SIXHOP_KNIGHTKING", app) if "SIXHOP_KNIGHTKING" in os.environ else None

    def measure(graph: Graph, _trial: int) -> Timing:
        output, whole_s, peak = run(
            [str(path), "-g", graph.weighted_pairs() if weighted else graph.pairs(),
             "--make-undirected", "-v", str(graph.nodes), "-w", str(graph.nodes), "-l", str(length),
             "-s", "weighted" if weighted else "unweighted", *words], cores)
        return Timing(max(numbers_after("total time", output)), whole_s, peak)
    return Program("KnightKing", measure if path else None)


def python_peer(module: str, work: str, cores: int) -> Program:
    python = os.environ.get("SIXHOP_PEER_PYTHON", "python3")
    probe = subprocess.run([python, "-c", f"import {module}"], capture_output=True)
    script = str(Path(__file__).with_name("python_peers.py"))

    def measure(graph: Graph, _trial: int) -> Timing:
        output, whole_s, peak = run([python, script, work, graph.pairs(), str(graph.nodes)], cores)
        return Timing(float(output.split()[0]), whole_s, peak)
    return Program(module, measure if probe.returncode == 0 else None)
