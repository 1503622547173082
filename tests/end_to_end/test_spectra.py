"""Mixing figures against a dense solver."""

import unittest

import networkx
import numpy

from launch import RANK_COUNTS, ScratchTest, by_node, summary


def graphs():
    yield networkx.gnm_random_graph(300, 900, seed=1, directed=True)
    yield networkx.gnm_random_graph(400, 6000, seed=2, directed=True)
    yield networkx.DiGraph(networkx.scale_free_graph(500, seed=3))
    yield networkx.DiGraph([*networkx.cycle_graph(60, networkx.DiGraph).edges, (0, 8)])
    yield networkx.barabasi_albert_graph(400, 2, seed=4)
    yield networkx.barbell_graph(20, 30)
    yield networkx.cycle_graph(201)
    yield networkx.grid_graph([12, 9])
    yield networkx.complete_graph(40)


class Spectra(ScratchTest):
    def test_lambda_star_and_the_stationary_distribution(self):
        random = numpy.random.default_rng(1)
        for number, graph in enumerate(graphs()):
            graph = networkx.convert_node_labels_to_integers(graph)
            for _source, _target, data in graph.edges(data=True):
                data["weight"] = random.uniform(0.2, 3)
            networkx.write_weighted_edgelist(graph, self.scratch / "g.txt")
            core = sorted(max(networkx.strongly_connected_components(graph.to_directed()), key=len))
            for weight in (None, "weight"):
                chain = networkx.to_numpy_array(graph, core, weight=weight)
                chain /= chain.sum(axis=1, keepdims=True)
                periodic = not networkx.is_aperiodic(graph.to_directed().subgraph(core))
                if periodic:
                    chain = (chain + numpy.eye(len(core))) / 2
                values, vectors = numpy.linalg.eig(chain.T)
                order = numpy.argsort(-abs(values))
                stationary = (vectors[:, order[0]] / vectors[:, order[0]].sum()).real

                result = summary(RANK_COUNTS[(number + bool(weight)) % 4], "mixing",
                                 self.scratch / "g.txt", "-o", self.out, "--overwrite",
                                 "--directed" if graph.is_directed() else "--undirected",
                                 *(["--weight", 3] if weight else []))["result"]
                self.assertEqual(result["mixes"], not periodic)
                self.assertAlmostEqual(result.get("lazy", result)["lambda_star"],
                                       abs(values[order[1]]), 8, (number, weight))
                got = by_node(self.out, "stationary")
                self.assertLess(abs([got[str(node)] for node in core] - stationary).sum(), 1e-8)


if __name__ == "__main__":
    unittest.main()
