"""The benchmark graphs, in the form that each program reads. Files are made once and kept."""

import os
import shutil
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy
from numpy.typing import NDArray

SIXHOP = str(Path(__file__).resolve().parent.parent / "build" / "sixhop")


def convert(graph: list[str], path: Path) -> None:
    subprocess.run([SIXHOP, "convert", *graph, "--to", str(path), "--overwrite"], check=True,
                   capture_output=True)


def write_rows(path: Path, rows: NDArray[numpy.uint32], line: str) -> None:
    with path.open("w") as text:
        for first in range(0, len(rows), 1 << 20):
            some = rows[first:first + (1 << 20)]
            text.write(line * len(some) % tuple(some.ravel().tolist()))


@dataclass(frozen=True)
class Graph:
    name: str
    recipe: str
    nodes: int
    folder: Path

    def made(self, suffix: str, make: Callable[[Path], object]) -> str:
        path = self.folder / f"{self.name}-{self.nodes}{suffix}"
        if not path.exists():
            draft = path.with_name("draft-" + path.name)
            draft.unlink(missing_ok=True)
            make(draft)
            draft.rename(path)
        return str(path)

    def store(self) -> str:
        return self.made(".h5", lambda path: convert([self.recipe], path))

    def pairs(self) -> str:
        """Each edge once, as two 32-bit numbers, in random order."""
        def make(path: Path) -> None:
            listing = path.with_suffix(".txt")
            convert([self.recipe], listing)
            with listing.open("rb") as text:
                text.readline()
                text.readline()
                ends = numpy.fromfile(text, dtype=numpy.uint32, sep=" ")
            listing.unlink()
            Path(f"{listing}.nodes.tsv").unlink(missing_ok=True)
            random = numpy.random.default_rng(1)
            random.shuffle(ends.view(numpy.uint64))
            edges = ends.reshape(-1, 2)
            turned = random.random(len(edges)) < 0.5
            edges[turned] = edges[turned, ::-1]
            edges.tofile(path)
        return self.made(".pairs", make)

    def edges(self) -> NDArray[numpy.uint32]:
        return numpy.memmap(self.pairs(), dtype=numpy.uint32, mode="r").reshape(-1, 2)

    def edge_count(self) -> int:
        return os.path.getsize(self.pairs()) // 8

    def text(self, suffix: str = ".el", line: str = "%d %d\n") -> str:
        return self.made(suffix, lambda path: write_rows(path, self.edges(), line))

    def names(self) -> str:
        """Ids of 5 to 11 bytes."""
        return self.text(".names", "user%d user%d\n")

    def urls(self) -> str:
        """Ids of 26 to 32 bytes."""
        return self.text(".urls", "https://example.org/wiki/%d\thttps://example.org/wiki/%d\n")

    def weighted_text(self) -> str:
        """With weights from 1 to 255, as GAP's own benchmark has."""
        def make(path: Path) -> None:
            edges = self.edges()
            weights = numpy.random.default_rng(1).integers(1, 256, len(edges), dtype=numpy.uint32)
            write_rows(path, numpy.column_stack([edges, weights]), "%d %d %d\n")
        return self.made(".wel", make)

    def weighted_store(self) -> str:
        return self.made(".weighted.h5",
                         lambda path: convert([self.weighted_text(), "--undirected"], path))

    def packed(self, program: str) -> str:
        def make(path: Path) -> None:
            with path.open("wb") as file:
                subprocess.run([program, "-c", *(["-1", "-T0"] if program == "xz" else []),
                                self.text()], stdout=file, check=True)
        return self.made(f".el.{program}", make)

    def arcs(self) -> str:
        """Each edge in both directions, as two 32-bit numbers."""
        def make(path: Path) -> None:
            shutil.copyfile(self.pairs(), path)
            with path.open("ab") as file:
                numpy.ascontiguousarray(self.edges()[:, ::-1]).tofile(file)
        return self.made(".arcs", make)

    def weighted_pairs(self) -> str:
        """Each edge once, with the 32-bit float 1 after its ends."""
        def make(path: Path) -> None:
            ones = numpy.ones((self.edge_count(), 1), dtype=numpy.float32).view(numpy.uint32)
            numpy.hstack([self.edges(), ones]).tofile(path)
        return self.made(".weighted", make)

    def lists(self) -> str:
        """A folder with the degrees and the adjacency lists, as ThunderRW reads them."""
        def make(path: Path) -> None:
            arcs = numpy.fromfile(self.arcs(), dtype=numpy.uint64)
            arcs.sort()
            ends = arcs.view(numpy.int32).reshape(-1, 2)
            path.mkdir()
            with (path / "b_degree.bin").open("wb") as file:
                file.write(struct.pack("<iiq", 4, self.nodes, len(arcs)))
                numpy.bincount(ends[:, 1], minlength=self.nodes).astype(numpy.int32).tofile(file)
            numpy.ascontiguousarray(ends[:, 0]).tofile(path / "b_adj.bin")
        return self.made(".lists", make)

    def some_nodes(self) -> str:
        """A list of up to 100 ids."""
        return self.made(".some", lambda path: write_rows(
            path, numpy.unique(self.edges()[:100, 0]), "%d\n"))

    def source(self, trial: int) -> str:
        """A node with an edge, drawn without regard to its degree."""
        linked = numpy.flatnonzero(numpy.bincount(self.edges()[:1 << 24].ravel()))
        return str(numpy.random.default_rng(trial).choice(linked))


def standard_graphs(scale: int, folder: Path) -> list[Graph]:
    nodes = 1 << scale
    side = 1 << (scale // 2)
    return [Graph("kron", f"gen:kron,scale={scale},degree=16", nodes, folder),
            Graph("uniform", f"gen:gnm,n={nodes},edges={16 * nodes}", nodes, folder),
            Graph("grid", f"gen:grid,side={side}", side * side, folder)]
