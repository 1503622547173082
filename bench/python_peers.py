"""Times one piece of work in a Python library. Usage: python_peers.py WORK PAIRS NODES"""

import importlib
import sys
import time
from typing import Any, Callable

import numpy


def in_networkit(work: str, edges: Any, nodes: int) -> Callable[[], object]:
    networkit = importlib.import_module("networkit")
    graph = networkit.Graph(nodes, directed=work == "strong")
    graph.addEdges((edges[:, 0].astype(numpy.uint64), edges[:, 1].astype(numpy.uint64)))
    if work == "anf":  # It refuses a graph of several components.
        graph = networkit.components.ConnectedComponents.extractLargestConnectedComponent(
            graph, True)
    method = {"louvain": networkit.community.PLM,
              "anf": networkit.distance.NeighborhoodFunctionApproximation,
              "cores": networkit.centrality.CoreDecomposition,
              "strong": networkit.components.StronglyConnectedComponents,
              "degrees": lambda graph: networkit.correlation.Assortativity(
                  graph, networkit.centrality.DegreeCentrality(graph).run().scores())}[work]
    return lambda: method(graph).run()


def removal(edges: Any, nodes: int) -> Callable[[], object]:
    graph = importlib.import_module("graph_tool").Graph(directed=False)
    percolate = importlib.import_module("graph_tool.topology").vertex_percolation
    graph.add_vertex(nodes)
    graph.add_edge_list(edges)
    return lambda: percolate(graph, numpy.argsort(graph.get_out_degrees(graph.get_vertices())))


def generator(model: str, nodes: int) -> Callable[[], object]:
    """With 16 edges for each node."""
    models = importlib.import_module("networkit").generators
    return lambda: (models.ErdosRenyiGenerator(nodes, 32 / nodes) if model == "gnp" else
                    models.BarabasiAlbertGenerator(16, nodes)).generate()


def main() -> None:
    work, path, nodes = sys.argv[1:]
    if work in ("gnp", "ba"):
        compute = generator(work, int(nodes))
    else:
        edges = numpy.fromfile(path, dtype=numpy.uint32).reshape(-1, 2)
        loopless = edges[edges[:, 0] != edges[:, 1]]
        compute = (removal(loopless, int(nodes)) if work == "removal" else
                   in_networkit(work, loopless, int(nodes)))
    start = time.monotonic()
    compute()
    print(time.monotonic() - start)


if __name__ == "__main__":
    main()
