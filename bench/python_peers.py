"""Times one piece of work in a Python library. Usage: python_peers.py WORK PAIRS NODES"""

import importlib
import sys
import time
from typing import Any, Callable

import numpy


def cores(edges: Any, nodes: int) -> Callable[[], object]:
    networkit = importlib.import_module("networkit")
    graph = networkit.Graph(nodes)
    graph.addEdges((edges[:, 0].astype(numpy.uint64), edges[:, 1].astype(numpy.uint64)))
    return lambda: networkit.centrality.CoreDecomposition(graph).run()


def removal(edges: Any, nodes: int) -> Callable[[], object]:
    graph = importlib.import_module("graph_tool").Graph(directed=False)
    percolate = importlib.import_module("graph_tool.topology").vertex_percolation
    graph.add_vertex(nodes)
    graph.add_edge_list(edges)
    return lambda: percolate(graph, numpy.argsort(graph.get_out_degrees(graph.get_vertices())))


def main() -> None:
    work, path, nodes = sys.argv[1:]
    edges = numpy.fromfile(path, dtype=numpy.uint32).reshape(-1, 2)
    loopless = edges[edges[:, 0] != edges[:, 1]]
    compute = {"cores": cores, "removal": removal}[work](loopless, int(nodes))
    start = time.monotonic()
    compute()
    print(time.monotonic() - start)


if __name__ == "__main__":
    main()
