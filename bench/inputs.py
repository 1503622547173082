"""The benchmark graphs, in the form that each program reads. Files are made once and kept."""

import os
import shutil
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy

SIXHOP = str(Path(__file__).resolve().parent.parent / "build" / "sixhop")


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

    def convert(self, path: Path) -> None:
        subprocess.run([SIXHOP, "convert", self.recipe, "--to", str(path), "--overwrite"],
                       check=True, capture_output=True)

    def store(self) -> str:
        return self.made(".h5", self.convert)

    def pairs(self) -> str:
        """Each edge once, as two 32-bit numbers, in random order."""
        def make(path: Path) -> None:
            listing = path.with_suffix(".txt")
            self.convert(listing)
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

    def edges(self) -> "numpy.ndarray[tuple[int, int], numpy.dtype[numpy.uint32]]":
        return numpy.memmap(self.pairs(), dtype=numpy.uint32, mode="r").reshape(-1, 2)

    def edge_count(self) -> int:
        return os.path.getsize(self.pairs()) // 8

    def text(self, suffix: str = ".el", line: str = "%d %d\n") -> str:
        def make(path: Path) -> None:
            edges = self.edges()
            with path.open("w") as text:
                for first in range(0, len(edges), 1 << 20):
                    ends = edges[first:first + (1 << 20)].ravel().tolist()
                    text.write(line * (len(ends) // 2) % tuple(ends))
        return self.made(suffix, make)

    def names(self) -> str:
        """Ids of 5 to 11 bytes."""
        return self.text(".names", "user%d user%d\n")

    def urls(self) -> str:
        """Ids of 26 to 32 bytes."""
        return self.text(".urls", "https://example.org/wiki/%d\thttps://example.org/wiki/%d\n")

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
