"""Files that pass between sixhop and other programs, and programs built on the library."""

import re
import unittest

import h5py
import networkx
import numpy
import scipy.io

from launch import KARATE, RANK_COUNTS, SOURCE, ScratchTest, by_node, run, summary


def documented_python(page):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (SOURCE / page).read_text(), re.S):
        exec(code, names)
    return names


class OtherTools(ScratchTest):
    def test_h5py_reads_a_store_as_documented(self):
        documented = documented_python("docs/formats.md")
        summary(3, "convert", KARATE, "--to", self.scratch / "g.h5")
        expected = networkx.read_edgelist(KARATE, nodetype=int)
        with h5py.File(self.scratch / "g.h5") as store:
            for index, node in enumerate(store["ids"]):
                self.assertEqual(list(store["ids"][:][documented["neighbours"](store, index)]),
                                 sorted(expected[node]))
            for name in ("ids", "out/ends", "out/neighbours"):
                self.assertEqual(documented["checksum"](store[name]), store["checksums"][name][0])

    def test_h5py_reads_the_tables(self):
        (self.scratch / "g.txt").write_text("ann bo\nbo cy\ncy ann\nann cy\n")
        summary(2, "pagerank", self.scratch / "g.txt", "-o", self.out)
        expected = by_node(self.out, "pagerank")
        summary(8, "pagerank", self.scratch / "g.txt", "-o", self.out, "--tables", "h5",
                "--overwrite", "--checkpoint-every", "0s")
        with h5py.File(self.out / "nodes.h5") as table:
            names = documented_python("docs/formats.md")["texts"](table["node"])
            self.assertEqual(dict(zip(names, table["pagerank"])), expected)

    def test_networkx_reads_an_edge_list(self):
        summary(2, "convert", KARATE, "--to", self.scratch / "g.txt")
        self.assertTrue(networkx.utils.graphs_equal(networkx.read_edgelist(self.scratch / "g.txt"),
                                                    networkx.read_edgelist(KARATE)))

    def test_files_pass_to_and_from_networkx_and_scipy(self):
        graph = networkx.les_miserables_graph()
        graph.add_node("Zo\u00eb <&>", age=7)
        for name, write in (("g.gml", networkx.write_gml), ("g.graphml", networkx.write_graphml),
                            ("g.net", networkx.write_pajek)):
            write(graph, self.scratch / name)
            summary(3, "convert", self.scratch / name, "--to", self.scratch / "back.graphml",
                    "--overwrite")
            back = networkx.read_graphml(self.scratch / "back.graphml")
            back = networkx.relabel_nodes(back, networkx.get_node_attributes(back, "label"))
            self.assertEqual(set(back), set(graph))
            self.assertEqual(networkx.to_dict_of_dicts(back), networkx.to_dict_of_dicts(graph))
        summary(3, "convert", self.scratch / "g.graphml", "--to", self.scratch / "g.mtx")
        self.assertEqual(scipy.io.mmread(str(self.scratch / "g.mtx")).toarray().tolist(),
                         networkx.to_numpy_array(graph, sorted(graph)).tolist())

    def test_the_tutorial_programs_give_the_built_in_answers(self):
        graph = ("gen:kron,scale=8,degree=3", "--directed")
        source = summary(1, "pagerank", *graph)["result"]["top"][0]["node"]
        for name, column, ours, theirs in (
                ("pagerank", "pagerank", ["--iterations", 20], []),
                ("bfs", "distance", ["--source", source], ["--from", source])):
            summary(1, name, *graph, *ours, "-o", self.out, "--overwrite")
            expected = by_node(self.out, column)
            for ranks in RANK_COUNTS:
                words = (*graph, *theirs, "-o", self.scratch / f"{name}{ranks}")
                program = f"examples/my-{name}"
                stopped = run(1, *words, "--time-limit", "0s", program=program)
                self.assertEqual(stopped.returncode, 75)
                self.assertTrue(summary(ranks, *words, program=program)["run"]["resumed"])
                got = by_node(words[-1], column)
                numpy.testing.assert_allclose(list(got.values()), list(expected.values()), 1e-12)
            code = (SOURCE / f"examples/{name}.cpp").read_text()
            self.assertLess(code.count("\n"), 40)
            self.assertIn(code, (SOURCE / "docs/tutorial.md").read_text())

    def test_the_tutorial_walk_runs(self):
        done = summary(2, KARATE, "-o", self.out, program="examples/my-walk")
        self.assertEqual(done["result"]["steps"], 34 * 80)
        self.assertEqual(sum(by_node(self.out, "visits").values()), 34 * 81)
        self.assertIn((SOURCE / "examples/walk.cpp").read_text(),
                      (SOURCE / "docs/tutorial.md").read_text())


if __name__ == "__main__":
    unittest.main()
