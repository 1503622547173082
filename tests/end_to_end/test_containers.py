"""Graphs packed by the usual programs, whole and damaged, and graphs that come through pipes."""

import io
import json
import random
import subprocess
import tarfile
import unittest
import zipfile

from launch import ScratchTest, command, run, summary

PACKERS = {"gz": "gzip", "zst": "zstd", "xz": "xz", "bz2": "bzip2"}
DICE = random.Random(1)
EDGES = "".join(f"{DICE.randrange(9999)} {DICE.randrange(9999)}\n" for _ in range(130000)).encode()


def pack(suffix, data):
    return subprocess.run([PACKERS[suffix], "-1"], input=data, capture_output=True,
                          check=True).stdout


def tar_of(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def zip_of(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


class Containers(ScratchTest):
    def file(self, name, data):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def graph(self, ranks, *words):
        return summary(ranks, "info", *words, "-o", self.out, "--overwrite")["graph"]

    def assert_refused(self, ranks, path, cause, *words):
        done = run(ranks, "info", path, *words)
        self.assertEqual((done.returncode, done.stderr.count("error: ")), (2, 1), done.stderr)
        self.assertRegex(done.stderr, cause)

    def setUp(self):
        super().setUp()
        self.plain = self.graph(1, self.file("plain.txt", EDGES))

    def test_whole_files_load_and_damaged_ones_do_not(self):
        members = {"g/README": b"About", "g/out.g": EDGES, "g/meta.g": b"name: g"}
        files = {"g.zip": zip_of({**members, "__MACOSX/g/._out.g": b"\0"})}
        for suffix in PACKERS:
            files[f"g.{suffix}"] = pack(suffix, EDGES[:7777]) + pack(suffix, EDGES[7777:])
            files[f"g.tar.{suffix}"] = pack(suffix, tar_of(members))
        for name, data in files.items():
            with self.subTest(name):
                self.assertEqual(self.graph(3 if "tar" in name else 1, self.file(name, data)),
                                 self.plain)
                for size in (len(data) // 2, len(data) - 3):
                    self.assert_refused(1, self.file(name, data[:size]), "cut short")
                flipped = bytearray(data)
                flipped[len(data) * 2 // 3] ^= 4
                self.assert_refused(1, self.file(name, flipped), "damaged|cut short")
        self.assertEqual(self.graph(1, self.file("g.tar", tar_of(members))), self.plain)
        self.assert_refused(3, self.file("g.tar", tar_of(members)[:99999]), "cut short")

    def test_an_archive_of_several_graphs_asks_which(self):
        members = {"a.edges": EDGES, "b.edges": b"1 2\n"}
        for path in (self.file("g.zip", zip_of(members)),
                     self.file("g.tgz", pack("gz", tar_of(members)))):
            self.assert_refused(2, path, "'a.edges', 'b.edges'.*--member")
            self.assertEqual(self.graph(1, path, "--member", "a.edges"), self.plain)
            self.assertEqual(self.graph(1, path, "--member", "b.edges")["edges"], 1)
        self.assert_refused(1, self.file("g.xlsx", zip_of({"xl/workbook.xml": b""})), "as CSV")

    def test_a_set_of_files_in_an_archive(self):
        members = {"g.e": b"1 2\n", "g.v": b"1\n2\n3\n", "g-BFS": b"1 0\n",
                   "g.properties": b"graph.g.directed = true\n"}
        graph = self.graph(2, self.file("g.tar.zst", pack("zst", tar_of(members))))
        self.assertEqual((graph["nodes"], graph["directed"]), (3, True))

    def test_part_files(self):
        lines = EDGES.splitlines(keepends=True)
        for part, suffix in enumerate(PACKERS):
            self.file(f"parts/day={part % 2}/part-{part}.csv.{suffix}",
                      pack(suffix, b"src dst\n" + b"".join(lines[part::5])))
        self.file("parts/part-4", b"".join(lines[4::5]))
        for name in ("_SUCCESS", ".part-4.crc", "_temporary/part-9", "README.md"):
            self.file(f"parts/{name}", b"not a graph at all")
        self.file("parts/part-5", b"")
        for ranks in (1, 3, 7):
            self.assertEqual(self.graph(ranks, self.scratch / "parts"), self.plain)

    def test_standard_input(self):
        for ranks, data in ((1, EDGES), (1, zip_of({"g.txt": EDGES})), (3, pack("zst", EDGES))):
            done = subprocess.run(command(ranks, "info", "-", "--json", "-o", self.out),
                                  input=data, capture_output=True, timeout=100)
            self.assertEqual(json.loads(done.stdout)["graph"], self.plain, done.stderr)
        done = subprocess.run(command(3, "info", "-"), input=EDGES + b"7\n", capture_output=True,
                              timeout=100)
        self.assertIn(b"standard input:130001: ", done.stderr)


if __name__ == "__main__":
    unittest.main()
