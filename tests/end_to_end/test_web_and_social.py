"""The jobs for web and social graphs, against networkx, igraph and SciPy, and on planted data."""

import math
import random
import statistics
import unittest
from xml.etree import ElementTree

import igraph
import networkx
import numpy
from scipy import optimize, stats

from launch import DATA, ScratchTest, by_node, rows, summary

needs_data = unittest.skipUnless(DATA.is_dir(), "it needs the public graphs")


def auc(positives, negatives):
    return stats.mannwhitneyu(positives, negatives).statistic / len(positives) / len(negatives)


def write_rows(path, table):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in table))
    return path


@needs_data
class OnPublicGraphs(ScratchTest):
    def test_link_features_agree_with_their_definitions(self):
        path = DATA / "snap/wiki-Vote.txt.gz"
        graph = networkx.read_edgelist(path, create_using=networkx.DiGraph)
        nodes = sorted(graph, key=int)
        trusted = write_rows(self.scratch / "trusted", [[node] for node in nodes[:40]])
        summary(3, "link-features", path, "--trusted", trusted, "--runs", 40, "-o", self.out)
        table = rows(self.out / "nodes.tsv")
        got = {name: numpy.array([float(row[name]) for row in table]) for name in table[0]}

        arcs = networkx.to_scipy_sparse_array(graph, nodes).T
        ways = numpy.array([graph.out_degree(node) for node in nodes])
        walks = [numpy.full(len(nodes), 1 / len(nodes))]
        while len(walks) < 200:
            walks.append(arcs @ (walks[-1] / numpy.maximum(ways, 1))
                         + walks[-1][ways == 0].sum() / len(nodes))
        for cut, name in ((-1, "pagerank"), *((cut, f"truncated_{cut}") for cut in range(1, 5))):
            series = 0.15 * sum(0.85**later * one for later, one in enumerate(walks[cut + 1:]))
            self.assertLess(abs(got[name] - series).sum(), 1e-8, name)
        trust = networkx.pagerank(graph, personalization=dict.fromkeys(nodes[:40], 1), tol=1e-15)
        numpy.testing.assert_allclose(
            got["spam_mass"], 1 - numpy.array([trust[node] for node in nodes]) / got["pagerank"],
            atol=1e-5)
        numpy.testing.assert_allclose(got["reciprocity"], [
            numpy.mean([graph.has_edge(other, node) for other in graph[node]] or [0])
            for node in nodes])
        numpy.testing.assert_allclose(got["source_degree"], [
            numpy.mean([graph.degree(other) for other in graph.pred[node]] or [0])
            for node in nodes])
        peer = igraph.Graph.TupleList(graph.edges, directed=True)
        for hops in range(1, 5):
            exact = numpy.array(peer.neighborhood_size(nodes[::20], hops, "in", mindist=1))
            errors = abs(got[f"supporters_{hops}"][::20] - exact)[exact > 0] / exact[exact > 0]
            self.assertLessEqual(errors.mean(), 0.06 if hops > 1 else 0, hops)

    def test_link_farms_planted_in_a_crawl_are_found(self):
        crawl, size, chance = self.scratch / "crawl.tsv", 325557, random.Random(1)
        summary(1, "convert", DATA / "webgraph/cnr-2000.graph", "--to", crawl)
        arcs, targets, page = [], [], size
        for _ in range(100):
            target, boosters = page, range(page + 1, page + chance.randint(20, 300))
            targets.append(target)
            page = boosters[-1] + 1
            arcs += [(one, target) for one in boosters]
            arcs += [(target, one) for one in boosters if len(targets) % 2]
            arcs += [(chance.randrange(size), target) for _ in range(3)]
            arcs += [(target, chance.randrange(size)) for _ in range(3)]
        trusted = write_rows(self.scratch / "trusted",
                             [[node] for node in chance.sample(range(size), 3000)])
        summary(2, "link-features", crawl, write_rows(self.scratch / "farms.tsv", arcs),
                "--directed", "--trusted", trusted, "-o", self.out)
        table = rows(self.out / "nodes.tsv")
        # The honest pages to tell the targets from are those that rank as high.
        bar = min(float(table[node]["pagerank"]) for node in targets)
        pages = write_rows(self.scratch / "pages.tsv", [[*table[0], "spam"], *(
            [*row.values(), int(node >= size)] for node, row in enumerate(table)
            if node in targets or (node < size and float(row["pagerank"]) >= bar))])
        found = summary(2, "predict-labels", write_rows(self.scratch / "none.tsv", [(size, size)]),
                        "--nodes", pages, "--label", "spam", "--features-only", "--features",
                        ",".join(list(table[0])[1:]))["result"]
        print(f"AUC for {len(targets)} farms among {found['labelled']} pages: {found['auc']:.4f}")
        self.assertGreater(found["auc"], 0.95)

    def test_louvain_is_as_good_as_igraphs(self):
        random.seed(1)
        for name in ("gml/karate.gml", "gml/lesmis.gml", "gml/power.gml", "snap/ca-GrQc.txt",
                     "snap/facebook_combined.txt.gz", "snap/wiki-Vote.txt.gz",
                     "snap/email-Enron.txt.gz"):
            plain = self.scratch / "plain.tsv"
            summary(1, "convert", DATA / name, "--undirected", "--unweighted", "--to", plain,
                    "--overwrite")
            peer = igraph.Graph.TupleList(networkx.read_edgelist(plain).edges)
            got = summary(2, "communities", DATA / name, "-o", self.out, "--overwrite")["result"]
            found = by_node(self.out, "community", int)
            self.assertAlmostEqual(got["modularity"],
                                   peer.modularity([found[node] for node in peer.vs["name"]]), 9)
            theirs = statistics.median(peer.community_multilevel().modularity for _ in range(5))
            print(f"{name}: modularity {got['modularity']:.4f}, igraph's {theirs:.4f}")
            self.assertGreater(got["modularity"], 0.98 * theirs, name)

    def test_betweenness_agrees_with_igraph(self):
        for name, kind in (("ca-GrQc.txt", networkx.Graph), ("wiki-Vote.txt.gz", networkx.DiGraph)):
            graph = networkx.read_edgelist(DATA / "snap" / name, create_using=kind)
            peer = igraph.Graph.TupleList(graph.edges, directed=graph.is_directed())
            summary(2, "betweenness", DATA / "snap" / name, "-o", self.out, "--overwrite")
            got = by_node(self.out, "betweenness")
            numpy.testing.assert_allclose([got[node] for node in peer.vs["name"]],
                                          peer.betweenness(), rtol=1e-10, atol=1e-9)

    def test_factions_and_leanings_are_predicted(self):
        karate = summary(3, "predict-labels", DATA / "graphml/karate.GraphML", "--label", "Faction")
        self.assertEqual(karate["result"]["folds"], 34)
        self.assertGreaterEqual(karate["result"]["auc"], 0.99)
        blogs = summary(3, "predict-labels", DATA / "gml/polblogs.gml", "--label", "value",
                        "--largest-component", "-o", self.out)["result"]
        table = rows(self.out / "nodes.tsv")
        self.assertAlmostEqual(blogs["auc"], auc(*(
            [float(row["score"]) for row in table if row["actual"] == side] for side in "10")))
        print(f"AUC: karate {karate['result']['auc']:.4f}, polblogs {blogs['auc']:.4f}")
        self.assertGreater(blogs["auc"], 0.95)

    def test_candidates_are_networkxs_best(self):
        path = DATA / "snap/ca-GrQc.txt"
        graph = networkx.read_edgelist(path)
        graph.remove_edges_from(list(networkx.selfloop_edges(graph)))
        result = summary(3, "predict-links", path, "--candidates", 3, "-o", self.out)["result"]
        table = rows(self.out / "candidates.tsv")
        for node in list(graph)[::25]:
            near = {far for one in graph[node] for far in graph[one]} - {node, *graph[node]}
            scores = networkx.adamic_adar_index(graph, [(node, far) for far in near])
            numpy.testing.assert_allclose(
                [float(row["adamic_adar"]) for row in table if row["node"] == node],
                sorted((score for _, _, score in scores), reverse=True)[:3])
        chance, edges, nodes = random.Random(1), list(graph.edges), list(graph)
        held_out = chance.sample(edges, len(edges) // 10)
        absent = [pair for pair in (chance.sample(nodes, 2) for _ in held_out)
                  if not graph.has_edge(*pair)]
        graph.remove_edges_from(held_out)
        expected = auc(*([score for _, _, score in networkx.jaccard_coefficient(graph, pairs)]
                         for pairs in (held_out, absent)))
        self.assertAlmostEqual(result["auc"]["jaccard"], expected, delta=0.02)

    def test_a_drawing_has_every_node_in_its_colour(self):
        summary(2, "draw", DATA / "graphml/karate.GraphML", "--colour", "Faction", "-o", self.out)
        dots = ElementTree.parse(self.out / "graph.svg").findall(".//{*}circle")
        self.assertEqual(len({(dot.get("cx"), dot.get("cy")) for dot in dots}), 34)
        self.assertEqual(len({(dot.get("fill"), dot[0].text[-1]) for dot in dots}), 2)
        self.assertTrue(max(dots, key=lambda dot: float(dot.get("r")))[0].text.startswith("John A"))


class OnPlantedData(ScratchTest):
    def test_the_regression_is_scipys(self):
        chance = numpy.random.default_rng(1)
        features = chance.normal(size=(400, 2)) * [1, 30] + [0, 7]
        labels = features @ [1, 0.02] + chance.logistic(size=400) > 0
        table = write_rows(self.scratch / "nodes.tsv", [
            ("id", "y", "a", "b"), *zip(range(400), labels.astype(int), *features.T)])
        graph = write_rows(self.scratch / "graph.tsv", [(0, 1)])
        got = summary(3, "predict-labels", graph, "--nodes", table, "--label", "y", "--features",
                      "a,b", "--features-only")["result"]["coefficients"]
        design = numpy.column_stack([numpy.ones(400), stats.zscore(features)])
        best = optimize.minimize(lambda weights: weights @ weights / 2 + numpy.logaddexp(
            0, (1 - 2 * labels) * (design @ weights)).sum(), numpy.zeros(3)).x
        numpy.testing.assert_allclose([row["coefficient"] for row in got], best[1:], atol=1e-4)

    def ratings(self, pull):
        """Low-rank tastes, noise of 0.3, and `pull` for each friend's use, halving in 15 days."""
        chance = numpy.random.default_rng(2)
        users, items = chance.normal(size=(1500, 4)) * 0.65, chance.normal(size=(200, 4)) * 0.65
        friends = networkx.watts_strogatz_graph(1500, 10, 0.1, seed=1)
        days = numpy.where(chance.random((1500, 200)) < 0.25, chance.random((1500, 200)) * 365,
                           math.inf)
        table = []
        for user, item in zip(*numpy.nonzero(days < math.inf)):
            ages = days[user, item] - days[list(friends[user]), item]
            rating = 3 + users[user] @ items[item] + pull * (0.5**(ages[ages > 0] / 15)).sum()
            table.append((user, item, rating + chance.normal() * 0.3,
                          int(1.6e9 + 86400 * days[user, item])))
        result = summary(3, "recommend", write_rows(self.scratch / "ratings.tsv", table),
                         "--friends", write_rows(self.scratch / "friends.tsv", friends.edges))
        errors = [result["result"][f"rmse{key}"]
                  for key in ("", "_without_influence", "_of_biases")]
        print(f"RMSE with a pull of {pull}: {errors}")
        return errors

    def test_factors_beat_biases_and_influence_helps_only_where_it_is(self):
        with_influence, without, biases = self.ratings(pull=0)
        self.assertLess(without, min(0.5 * biases, 0.36))
        self.assertLess(with_influence, 1.005 * without)
        with_influence, without, _ = self.ratings(pull=1)
        self.assertLess(with_influence, 0.85 * without)

    def test_correlations_are_scipys(self):
        chance = numpy.random.default_rng(3)
        values = chance.normal(size=(40, 60)) + numpy.outer(chance.normal(size=40), range(60)) / 60
        values[chance.random(values.shape) < 0.01] = math.nan
        summary(3, "correlate", write_rows(self.scratch / "table.tsv", values), "-o", self.out)
        tests = {}
        for one, other in zip(*numpy.triu_indices(60, 1)):
            both = values[:, [one, other]]
            tests[one + 1, other + 1] = stats.pearsonr(*both[~numpy.isnan(both).any(axis=1)].T)
        threshold = max(p for place, p in enumerate(sorted(test[1] for test in tests.values()), 1)
                        if p <= 0.05 * place / len(tests))
        numpy.testing.assert_allclose(
            [[float(row[key]) for key in ("source", "target", "correlation", "p_value")]
             for row in rows(self.out / "edges.tsv")],
            [(*pair, *test) for pair, test in tests.items() if test[1] <= threshold], rtol=1e-9)


if __name__ == "__main__":
    unittest.main()
