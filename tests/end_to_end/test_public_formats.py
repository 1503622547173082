"""Every published graph, in the format that it was published in."""

import gzip
import shutil
import struct
import unittest
from collections import Counter

from launch import DATA, ScratchTest, rows, run, skip, summary

OPTIONS = {"csv/openflights-routes.dat": ["--columns", "3,5"],
           "csv/asoiaf-all-edges.csv": ["--nodes", DATA / "csv/asoiaf-all-nodes.csv"]}
CNR = DATA / "webgraph/cnr-2000.graph"


class PublicFormats(ScratchTest):
    def graph(self, ranks, *words):
        return summary(ranks, "info", *words, "-o", self.out, "--overwrite")["graph"]

    def test_all_nodes_and_records_are_accounted_for(self):
        sources = [source for source in rows(DATA / "SOURCES.tsv") if source["nodes"]]
        self.assertGreater(len(sources), 30)
        for source in sources:
            with self.subTest(source["file"]):
                words = DATA / source["file"], *OPTIONS.get(source["file"], ())
                graph = self.graph(1, *words)
                self.assertEqual(self.graph(3, *words), graph)
                records = graph["edges"] + graph["repeats_merged"]
                # METIS counts an edge once, and lists it twice.
                if not source["format"].startswith("METIS"):
                    records += graph["reverse_listings"]
                self.assertEqual((graph["nodes"], records),
                                 (int(source["nodes"]), int(source["records"])))
                self.assertIn(graph["directed"], (None, source["directed"] == "yes"))

    def test_the_crawl_has_its_published_components(self):
        data = CNR.with_suffix(".sccsizes").read_bytes()
        sizes = Counter(size for size, in struct.iter_unpack(">i", data))
        result = summary(3, "components", CNR, "--strong", "-o", self.out)["result"]
        self.assertEqual(result["count"], 100977)
        self.assertEqual({int(row["size"]): int(row["count"])
                          for row in rows(self.out / "sizes.tsv")}, sizes)

    def test_the_crawl_equals_its_text_with_or_without_offsets(self):
        old = DATA / "webgraph/2006/cnr-2000"
        text = self.graph(2, old.with_suffix(".graph-txt.gz"))
        self.assertEqual(self.graph(7, old), text)
        for suffix in (".graph", ".properties"):
            shutil.copy(old.with_suffix(suffix), self.scratch)
        copy = self.scratch / "cnr-2000.graph"
        self.assertEqual(self.graph(3, copy), text)
        copy.write_bytes(copy.read_bytes()[:-100])
        done = run(3, "info", copy)
        self.assertEqual((done.returncode, done.stderr.count("cut short")), (2, 1), done.stderr)

    def test_films_become_a_graph_of_actors(self):
        with gzip.open(DATA / "other/actor.dat.gz", "rt") as text:
            casts = [set(line.split()) for line in text]
        graph = self.graph(3, DATA / "other/actor.dat.gz", "--format", "groups", "--project")
        self.assertEqual(graph["nodes"], len(set().union(*casts)))
        self.assertEqual(graph["edges"] + graph["repeats_merged"],
                         sum(len(cast) * (len(cast) - 1) // 2 for cast in casts))


if __name__ == "__main__":
    if not (DATA / "SOURCES.tsv").exists():
        skip(f"no public graphs in {DATA}; set SIXHOP_TEST_DATA")
    unittest.main()
