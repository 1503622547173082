"""sixhop as it is once installed: its programs, its manual, and a user's program built on it."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from launch import BUILD, KARATE, ScratchTest, rows, summary

PROJECT = """cmake_minimum_required(VERSION 4.4)
project(mine CXX)
find_package(sixhop 0.1 REQUIRED)
add_executable(mine {source})
target_link_libraries(mine PRIVATE sixhop::sixhop)
"""


class Installed(ScratchTest):
    @classmethod
    def setUpClass(cls):
        prefix = tempfile.TemporaryDirectory(prefix="sixhop-test-")
        cls.addClassCleanup(prefix.cleanup)
        cls.prefix = Path(prefix.name)
        subprocess.run(["cmake", "--install", BUILD, "--prefix", cls.prefix], check=True,
                       capture_output=True)

    def run_here(self, *words):
        done = subprocess.run(list(map(str, words)), cwd=self.scratch, capture_output=True,
                              env=dict(os.environ, PATH=f"{self.prefix}/bin:{os.environ['PATH']}"),
                              text=True, timeout=300)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_a_users_program_builds_against_it(self):
        source = self.prefix / "share/doc/sixhop/examples/bfs.cpp"
        (self.scratch / "CMakeLists.txt").write_text(PROJECT.format(source=source))
        self.run_here("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.run_here("cmake", "--build", "build")
        self.run_here("build/mine", KARATE, "--from", 17, "-o", "mine")
        summary(1, "bfs", KARATE, "--source", 17, "-o", self.out)
        self.assertEqual([list(row.values()) for row in rows(self.scratch / "mine/nodes.tsv")],
                         [list(row.values()) for row in rows(self.out / "nodes.tsv")])

    def test_the_manual_and_the_completion_know_the_options(self):
        manual = (self.prefix / "share/man/man1/sixhop.1").read_text()
        for text in ("study", r"\-\-damping", r"\-\-time\-limit"):
            self.assertIn(text, manual)
        script = self.prefix / "share/bash-completion/completions/sixhop"
        for typed, offered in (("clu", "clustering"), ("pagerank --dam", "--damping"),
                               ("distances --method h", "hyperanf")):
            self.assertEqual(self.run_here(
                "bash", "-c", f". {script}; COMP_WORDS=(sixhop {typed}); "
                f"COMP_CWORD={len(typed.split())}; _sixhop sixhop; echo ${{COMPREPLY[@]}}"),
                offered + "\n")

    def test_a_weak_scaling_experiment(self):
        self.run_here("sixhop-scale", "--ranks", "1,3", "--threads", "1,2", "--trials", 1, "-o",
                      "out", "--", "pagerank", "gen:gnm,n={x1e3},edges={x5e3}")
        table = rows(self.out / "scaling.tsv")
        self.assertEqual([(row["cores"], row["nodes"]) for row in table],
                         [("1", "1000"), ("2", "2000"), ("3", "3000"), ("6", "6000")])
        self.assertEqual([row["bytes_sent"] == "0" for row in table], [True, True, False, False])
        self.assertAlmostEqual(float(table[3]["efficiency"]),
                               float(table[0]["compute_s"]) / float(table[3]["compute_s"]))
        self.assertEqual(len(list(self.out.glob("*.svg"))), 5)

    def test_a_trace_accounts_for_every_superstep_and_byte(self):
        run = summary(3, "pagerank", KARATE, "--iterations", 7, "--trace", "-o", self.out)["run"]
        events = json.loads((self.out / "trace.json").read_text())["traceEvents"]
        stages = [event for event in events if event["name"] == "compute"]
        self.assertEqual(sum(stage["args"]["bytes_sent"] for stage in stages), run["bytes_sent"])
        for stage in stages:
            steps = [event for event in events
                     if event["pid"] == stage["pid"] and "superstep" in event["args"]]
            self.assertEqual(len(steps), run["supersteps"])
            for step in steps:
                self.assertLessEqual(step["ts"] + step["dur"], stage["ts"] + stage["dur"])
                self.assertGreater(step["args"]["wait_s"], 0)


if __name__ == "__main__":
    unittest.main()
