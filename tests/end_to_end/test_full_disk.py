"""A file system that really fills up: a small tmpfs, in a mount namespace of the test's own."""

import os
import subprocess
import sys
import tempfile
import unittest

from launch import ScratchTest, run, skip, summary

GRAPH = "gen:gnm,n=1e5,edges=3e5"


class FullDisk(ScratchTest):
    def mount(self, options):
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", self.scratch], check=True)

    def setUp(self):
        super().setUp()
        self.mount("size=1m")
        self.addCleanup(subprocess.run, ["umount", self.scratch], check=True)

    def expect_failure(self, cause, ranks, *words):
        done = run(ranks, *words)
        self.assertEqual((done.returncode, done.stderr.count(cause)), (1, 1), done.stderr)

    def test_each_kind_of_write_fails_clearly_and_leaves_nothing(self):
        jobs = (["convert", GRAPH, "--to", self.scratch / "g.h5"],
                ["convert", GRAPH, "--to", self.scratch / "g.txt"],
                ["pagerank", GRAPH, "-o", self.out, "--checkpoint-every", "0s"],
                ["pagerank", GRAPH, "-o", self.out, "--iterations", 2],
                ["pagerank", GRAPH, "-o", self.out, "--iterations", 2, "--tables", "h5"])
        for ranks in range(1, 9):
            for job in (jobs[ranks % 5], jobs[(ranks + 2) % 5]):
                self.expect_failure("No space left", ranks, *job)
                left = [path.name for path in self.scratch.rglob("*") if path.is_file()]
                self.assertLessEqual(set(left), {"lock"})

    def test_the_last_checkpoint_outlives_a_full_disk(self):
        job = ("pagerank", GRAPH, "-o", self.out)
        self.mount("remount,size=2m")
        self.expect_failure("No space left", 3, *job, "--checkpoint-every", "0s")
        self.mount("remount,ro")
        self.expect_failure("Read-only file system", 2, *job)
        self.mount("remount,rw,size=20m")
        self.assertTrue(summary(4, *job)["run"]["resumed"])


if __name__ == "__main__":
    if "SIXHOP_OWN_MOUNTS" not in os.environ:
        private = ["unshare", "--map-root-user", "--mount"]
        if subprocess.run([*private, "mount", "-t", "tmpfs", "tmpfs", "/tmp"]).returncode != 0:
            skip("this host does not allow a private tmpfs")
        # In there every user is root to Open MPI, and may not write to the real root's folder.
        with tempfile.TemporaryDirectory(prefix="sixhop-test-") as own:
            sys.exit(subprocess.run([*private, sys.executable, *sys.argv],
                                    env=dict(os.environ, SIXHOP_OWN_MOUNTS="1", TMPDIR=own)
                                    ).returncode)
    unittest.main()
