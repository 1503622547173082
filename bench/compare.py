"""Times sixhop beside whichever peers are present, in alternating runs, and prints the ratios."""

import argparse
import os
import statistics
import tempfile
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Callable, Sequence

from inputs import Graph, standard_graphs
from programs import (Program, Timing, Words, gap, gap_file, gemini, grape, knightking, python_peer,
                      sixhop, thunderrw, unpack_then_load, vectors_one_by_one)


@dataclass(frozen=True)
class Work:
    name: str
    ours: list[Program]
    peers: list[Program]
    not_on: Sequence[str] = ()


def all_work(cores: int) -> list[Work]:
    def both_ways(words: Words, key: str = "compute_s") -> list[Program]:
        return [sixhop(words, 1, cores, key), sixhop(words, cores, 1, key)]

    def walks(length: int, *words: str) -> list[Program]:
        return both_ways(lambda g, _: ["walk", g.store(), "--walks-per-node", "1", "--length",
                                       str(length), *words])

    def loading(path: Callable[[Graph], str]) -> list[Program]:
        return both_ways(lambda g, _: ["info", path(g), "--undirected"], "load_s")

    def generating(recipe: Callable[[int], str]) -> list[Program]:
        return both_ways(lambda g, _: ["info", recipe(g.nodes)], "load_s")

    integers = replace(loading(Graph.text)[0], name="integers")
    return [
        Work("text", loading(Graph.text),
             [gap("bfs", lambda g, _: ["-sf", g.text()], cores, "(?:Read|Build) Time:")]),
        Work("names", loading(Graph.names), [integers]),
        Work("urls", loading(Graph.urls), [integers]),
        *(Work(codec, loading(partial(Graph.packed, program=codec)),
               [unpack_then_load(codec, integers)]) for codec in ("gzip", "zstd", "xz", "bzip2")),
        Work("store", both_ways(lambda g, _: ["info", g.store()], "load_s"), []),
        Work("pagerank", both_ways(lambda g, _: ["pagerank", g.store(), "--iterations", "20"]),
             [gap("pr_spmv", lambda g, _: [*gap_file(g), "-i", "20", "-t", "0"], cores),
              gemini("pagerank", lambda g, _: [g.arcs(), str(g.nodes), "20"], cores)]),
        Work("bfs", both_ways(lambda g, trial: ["bfs", g.store(), "--source", g.source(trial)]),
             [gap("bfs", lambda g, trial: [*gap_file(g), "-r", g.source(trial)], cores),
              gemini("bfs", lambda g, trial: [g.arcs(), str(g.nodes), g.source(trial)], cores)]),
        Work("paths", both_ways(lambda g, trial: ["bfs", g.weighted_store(), "--weight", "weight",
                                                  "--source", g.source(trial)]),
             [gap("sssp", lambda g, trial: [*gap_file(g, True), "-r", g.source(trial), "-d",
                                            "1000" if g.name == "grid" else "2"], cores)]),
        Work("distances", both_ways(lambda g, trial: ["distances", g.store(), "--sources", "512",
                                                      "--seed", str(trial)]),
             [gap("bfs", lambda g, _: [*gap_file(g), "-n", "16"], cores, repeats=512)]),
        Work("hyperanf", both_ways(lambda g, _: ["distances", g.store(), "--method", "hyperanf",
                                                 "--runs", "1"]),
             [python_peer("networkit", "anf", cores)], not_on=["grid"]),
        Work("components", both_ways(lambda g, _: ["components", g.store()]),
             [gap("cc", lambda g, _: gap_file(g), cores),
              gemini("cc", lambda g, _: [g.pairs(), str(g.nodes)], cores)]),
        Work("strong", both_ways(lambda g, _: ["components", g.text(), "--directed", "--strong"]),
             [python_peer("networkit", "strong", cores)]),
        Work("degrees", both_ways(lambda g, _: ["degrees", g.store(), "--bootstrap", "20"]),
             [python_peer("networkit", "degrees", cores)]),
        Work("cores", both_ways(lambda g, _: ["cores", g.store()]),
             [python_peer("networkit", "cores", cores)]),
        Work("triangles", both_ways(lambda g, _: ["clustering", g.store()]),
             [gap("tc", lambda g, _: gap_file(g), cores), grape("lcc", cores)]),
        Work("betweenness", both_ways(lambda g, _: ["betweenness", g.store(), "--sources", "16",
                                                    "--largest-component"]),
             [gap("bc", lambda g, _: [*gap_file(g), "-i", "16"], cores)]),
        Work("features", both_ways(lambda g, _: ["link-features", g.store(), "--trusted",
                                                 g.some_nodes()]), [vectors_one_by_one(cores)]),
        Work("labels", both_ways(lambda g, _: ["communities", g.store(), "--method", "labels"]),
             [grape("cdlp", cores)]),
        Work("louvain", both_ways(lambda g, _: ["communities", g.store()]),
             [python_peer("networkit", "louvain", cores)]),
        Work("gnp", generating(lambda n: f"gen:gnp,n={n},p={32 / n}"),
             [python_peer("networkit", "gnp", cores)], not_on=["kron", "grid"]),
        Work("ba", generating(lambda n: f"gen:ba,n={n},m=16"),
             [python_peer("networkit", "ba", cores)], not_on=["kron", "grid"]),
        Work("removal", both_ways(lambda g, _: ["removal", g.store(), "--by", "degree"]),
             [python_peer("graph_tool", "removal", cores)]),
        Work("walk", walks(40), [thunderrw(40, cores), knightking("deepwalk", 40, cores)]),
        Work("weighted", walks(40, "--weight", "count"), [knightking("deepwalk", 40, cores, True)]),
        Work("node2vec", walks(10, "--kind", "node2vec", "--p", "2", "--q", "0.5"),
             [knightking("node2vec", 10, cores, words=["-p", "2", "-q", "0.5"])]),
    ]


def compare(work: Work, graph: Graph, trials: int, skipped: list[str]) -> None:
    timings: dict[str, list[Timing]] = {}
    for trial in range(trials):
        for program in work.ours + work.peers:
            if program.time is not None and program.name.lower() not in skipped:
                timings.setdefault(program.name, []).append(program.time(graph, trial))
    seconds = {name: statistics.median(one.seconds for one in runs)
               for name, runs in timings.items()}
    peers = [peer.name for peer in work.peers if peer.name in seconds]
    for name, runs in timings.items():
        ratios = [] if name in peers else [
            f"{seconds[peer] / seconds[name]:.2f}x {peer}" for peer in peers]
        whole_s = statistics.median(one.whole_s for one in runs)
        per_edge = max(one.peak_bytes for one in runs) / graph.edge_count()
        print(f"{work.name:<12}{graph.name:<9}{name:<12}{seconds[name]:>9.4f}{whole_s:>9.2f}"
              f"{per_edge:>8.1f}  {', '.join(ratios)}".rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("work", nargs="*", help="what to time (default: all)")
    parser.add_argument("--graphs", default="kron,uniform,grid")
    parser.add_argument("--scale", type=int, default=22, help="log2 of the node count")
    parser.add_argument("--trials", type=int, default=5)
    parser.add_argument("--cores", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--skip", default="", help="peers to leave out, such as gemini")
    parser.add_argument("--data", type=Path, default=Path(tempfile.gettempdir(), "sixhop-bench"),
                        help="where the graphs are kept between runs")
    options = parser.parse_args()
    works = all_work(options.cores)
    if unknown := set(options.work) - {work.name for work in works}:
        parser.error(f"no work {unknown.pop()}; there are {', '.join(w.name for w in works)}")
    works = [work for work in works if work.name in options.work or not options.work]
    options.data.mkdir(parents=True, exist_ok=True)

    for name in sorted({peer.name for work in works for peer in work.peers if not peer.time}):
        print(f"skipped {name}: not found (see docs/performance.md)")
    print(f"{'work':<12}{'graph':<9}{'program':<12}{'seconds':>9}{'whole':>9}{'B/edge':>8}  speed")
    for work in works:
        for graph in standard_graphs(options.scale, options.data):
            if graph.name in options.graphs.split(",") and graph.name not in work.not_on:
                compare(work, graph, options.trials, options.skip.lower().split(","))


if __name__ == "__main__":
    main()
