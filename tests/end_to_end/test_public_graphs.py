"""Published graphs, against networkx and against LDBC Graphalytics' reference outputs."""

import itertools
import math
import unittest

import networkx

from launch import DATA, RANK_COUNTS, ScratchTest, by_node, rows, run, skip, summary

LDBC = DATA / "ldbc/example"
LDBC_SOURCES = {"directed": 1, "undirected": 2}


def ldbc_graph(kind):
    return LDBC / f"example-{kind}.e", "--nodes", LDBC / f"example-{kind}.v", f"--{kind}"


def ldbc_reference(kind, algorithm):
    pairs = map(str.split, (LDBC / f"example-{kind}-{algorithm}").read_text().splitlines())
    return {node: math.inf if value == str(2**63 - 1) else float(value) for node, value in pairs}


class PublicGraphs(ScratchTest):
    def test_wiki_vote_agrees_with_networkx(self):
        path = DATA / "snap/wiki-Vote.txt.gz"
        graph = networkx.read_edgelist(path, create_using=networkx.DiGraph)
        ranks_expected = networkx.pagerank(graph, tol=1e-16, max_iter=1000)
        hops = networkx.single_source_shortest_path_length(graph, "30")
        for ranks in RANK_COUNTS:
            summary(ranks, "pagerank", path, "-o", self.out, "--overwrite")
            got = by_node(self.out, "pagerank")
            self.assertEqual(list(got), sorted(graph, key=int))
            self.assertLess(sum(abs(got[node] - ranks_expected[node]) for node in graph), 1e-8)
            summary(ranks, "bfs", path, "--source", 30, "-o", self.out, "--overwrite")
            self.assertEqual(by_node(self.out, "distance"),
                             {node: hops.get(node, math.inf) for node in graph})
        self.assertAlmostEqual(summary(2, "info", path)["result"]["reciprocity"],
                               networkx.reciprocity(graph))

    def test_graphalytics(self):
        for kind, source in LDBC_SOURCES.items():
            jobs = {"PR": ("pagerank", "pagerank", "--iterations", 2),
                    "BFS": ("distance", "bfs", "--source", source),
                    "SSSP": ("distance", "bfs", "--source", source, "--weight", 3),
                    "WCC": ("component", "components"),
                    "CDLP": ("community", "communities", "--method", "labels", "--iterations", 2),
                    "LCC": ("clustering", "clustering", "--count-arcs")}
            for algorithm, (column, *job) in jobs.items():
                expected = ldbc_reference(kind, algorithm)
                for ranks in RANK_COUNTS:
                    summary(ranks, *job, *ldbc_graph(kind), "-o", self.out, "--overwrite")
                    got = by_node(self.out, column)
                    self.assertEqual(got.keys(), expected.keys())
                    for node, value in expected.items():
                        self.assertAlmostEqual(got[node], value, 12, (kind, algorithm, node))

    def test_known_counts_and_top_ranks(self):
        for known in rows(DATA / "expected.tsv"):
            direction = ["--undirected"] if "facebook" in known["file"] else []
            got = summary(3, "pagerank", DATA / known["file"], *direction)
            for key in ("nodes", "edges", "self_loops"):
                self.assertEqual(got["graph"][key], int(known[key]))
            self.assertEqual(got["graph"]["directed"], known["read_as"] == "directed")
            best = got["result"]["top"][0]
            self.assertEqual(best["node"], known["top_pagerank_node"])
            self.assertAlmostEqual(best["pagerank"], float(known["top_pagerank"]), 8)

    def test_known_structure(self):
        for known, ranks in itertools.product(rows(DATA / "expected.tsv"), RANK_COUNTS):
            def result(job, *words):
                return summary(ranks, job, DATA / known["file"], *words)["result"]
            direction = f"--{known['read_as']}"
            self.assertEqual(result("components")["largest"], int(known["largest_weak"]))
            self.assertEqual(result("components", "--strong", direction)["largest"],
                             int(known["largest_strong"]))
            self.assertEqual(result("cores")["max_core"], int(known["max_core"]))
            clustering = result("clustering")
            for key in ("triangles", "average_clustering", "transitivity"):
                self.assertAlmostEqual(clustering[key], float(known[key]), 6)
            exact = result("distances", "--undirected")
            for key in ("mean_distance", "effective_diameter", "diameter"):
                self.assertAlmostEqual(exact[key], float(known[f"undirected_{key}"]), 5)
            sampled = result("distances", "--undirected", "--sources", 2, "--diameter")
            self.assertEqual(sampled["diameter"], exact["diameter"])

    def test_intervals_hold_the_exact_mean_distance(self):
        for name in ("wiki-Vote.txt.gz", "ca-GrQc.txt"):
            path = DATA / "snap" / name
            exact = summary(1, "distances", path)["result"]["mean_distance"]
            intervals = [summary(1, "distances", path, "--sources", 256, "--seed", seed)
                         ["result"]["mean_distance_ci95"] for seed in range(1, 201)]
            held = sum(low <= exact <= high for low, high in intervals)
            print(f"{name}: {held} of 200 intervals hold the exact mean")
            self.assertTrue(180 <= held <= 198, held)

    def test_published_power_laws(self):
        published = {"words": (1.95, 2, 7), "terrorism": (2.4, 1, 12),
                     "discrete_data": (2.58, 2, 2)}
        for name, (alpha, digits, xmin) in published.items():
            laws = [summary(ranks, "power-law", "--values", DATA / f"powerlaw/{name}.txt")
                    ["result"]["power_law"] for ranks in RANK_COUNTS]
            self.assertEqual(laws, laws[:1] * len(laws))
            self.assertEqual((round(laws[0]["alpha"], digits), laws[0]["xmin"]), (alpha, xmin))
            self.assertTrue(laws[0]["plausible"])

    def test_degrees_agree_with_networkx(self):
        for name, kind in (("p2p-Gnutella04", networkx.DiGraph), ("ca-GrQc", networkx.Graph)):
            path = DATA / f"snap/{name}.txt"
            graph = networkx.read_edgelist(path, create_using=kind)
            result = summary(3, "degrees", path, "-o", self.out, "--overwrite")["result"]
            self.assertAlmostEqual(result["assortativity"],
                                   networkx.degree_pearson_correlation_coefficient(graph), 10)
            self.assertEqual(result["s_metric"], networkx.s_metric(graph, normalized=False))
            self.assertEqual(by_node(self.out, "neighbour_degree"),
                             networkx.average_neighbor_degree(graph))

    def test_doubtful_files_are_refused(self):
        for path, cause in (("snap/facebook_combined.txt.gz", "--directed or --undirected"),
                            ("bad/soc-Epinions1.TRUNCATED.txt.gz", "cut short")):
            done = run(4, "distances", DATA / path)
            self.assertEqual((done.returncode, done.stderr.count(cause)), (2, 1), done.stderr)


if __name__ == "__main__":
    if not (DATA / "expected.tsv").exists():
        skip(f"no public graphs in {DATA}; set SIXHOP_TEST_DATA")
    unittest.main()
