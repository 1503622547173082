"""Jobs that lose hosts of an emulated cluster, and jobs that Slurm stops and requeues."""

import json
import os
import shutil
import subprocess
import time
import unittest

from launch import BUILD, SOURCE, ScratchTest, summary

TOOLS = SOURCE / "deploy/cluster"
HOSTS = int(os.environ.get("SIXHOP_TEST_HOSTS", 4))
STUDY = ["study", "gen:ba,n=3000,m=3", "--replicates", "2"]
CAN_ISOLATE = os.geteuid() == 0 and shutil.which("ip") and subprocess.run(
    ["unshare", "--net", "--pid", "--fork", "--mount-proc", "ip", "link", "add", "type", "veth"],
    capture_output=True).returncode == 0


def flattened(value, path=""):
    if not isinstance(value, (dict, list)):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {key: leaf for name, part in parts
            for key, leaf in flattened(part, f"{path}/{name}").items()}


class ClusterTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.environment = dict(os.environ, SIXHOP=str(BUILD / "sixhop"),
                                SIXHOP_CLUSTER=f"test{os.getpid()}", SIXHOP_RELAUNCH_DELAY="1")

    def assert_one_rank_answers(self, job):
        """Returns how the job ran."""
        got = json.loads((self.out / "summary.json").read_text())
        figures = flattened(got["result"])
        for key, value in flattened(summary(1, *job)["result"]).items():
            if isinstance(value, float):
                self.assertAlmostEqual(figures[key], value, delta=1e-7 * (1 + abs(value)), msg=key)
            else:
                self.assertEqual(figures[key], value, key)
        return got["run"]


@unittest.skipUnless(CAN_ISOLATE, "it needs root, iproute2 and network namespaces")
class EmulatedCluster(ClusterTest):
    def emulate(self, *words):
        return subprocess.run([TOOLS / "emulate", *map(str, words)], env=self.environment,
                              check=True, stdout=subprocess.PIPE, text=True).stdout

    def test_a_study_outlives_a_killed_host_and_a_cut_link(self):
        self.emulate("up", HOSTS)
        self.addCleanup(self.emulate, "down")
        job = subprocess.Popen(
            [TOOLS / "emulate", "run", "sh", "-c", '"$0" "$HOSTS" "$@"', TOOLS / "sixhop-hosts",
             *STUDY, "-o", self.out], env=self.environment, stdout=subprocess.DEVNULL)
        self.addCleanup(job.wait)
        self.addCleanup(job.kill)
        # The second is the host of the first rank, which holds the directory's lock.
        for stage, mishap in (("components", ("kill", "host3")), ("pagerank", ("cut", "host1"))):
            while not (self.out / stage).exists():
                self.assertIsNone(job.poll())
                time.sleep(0.005)
            self.emulate(*mishap)
        self.assertEqual(job.wait(timeout=500), 0)
        run = self.assert_one_rank_answers(STUDY)
        self.assertEqual((run["ranks"], run["resumed"]), (HOSTS - 2, True))
        sent = [int(line.split()[1]) for line in self.emulate("bytes").splitlines()]
        self.assertGreater(sum(sent), run["bytes_sent"])


@unittest.skipUnless(CAN_ISOLATE and shutil.which("slurmd"), "it needs root and slurm-wlm")
class Slurm(ClusterTest):
    def with_slurm(self, script, *words):
        done = subprocess.run([TOOLS / "one-node-slurm", "bash", "-c", script, *map(str, words)],
                              env=self.environment, cwd=self.scratch, capture_output=True,
                              text=True, timeout=300)
        logs = "".join(log.read_text() for log in self.scratch.glob("slurm-*.out"))
        return done.returncode, done.stdout + done.stderr + logs

    def test_a_job_that_is_stopped_twice_requeues_itself_and_finishes(self):
        job = ["pagerank", "gen:kron,scale=12", "--iterations", 20000]
        # This is the signal that Slurm sends before the wall time.
        script = """
            job=$(sbatch --parsable --ntasks 2 "$0" "$@")
            for stops in 0 1; do
              until [[ $(cat slurm-*.out 2>/dev/null | grep -c resuming) == $stops &&
                       -d out/checkpoint && -n $(squeue -h -t running) ]]; do sleep 0.05; done
              scancel --batch --signal USR1 $job
            done
            while [[ -n $(squeue -h) ]]; do sleep 0.2; done
            scontrol show job $job"""
        for launcher in ("srun", "mpirun"):
            self.environment["SIXHOP_LAUNCHER"] = launcher
            _, said = self.with_slurm(script, TOOLS / "job.sbatch", *job, "-o", "out",
                                      "--checkpoint-every", "100ms")
            for text in ("JobState=COMPLETED", "Restarts=2"):
                self.assertIn(text, said)
            run = self.assert_one_rank_answers(job)
            self.assertEqual((run["ranks"], run["resumed"]), (2, True))
            subprocess.run("rm -r out slurm-*.out", shell=True, cwd=self.scratch, check=True)

    def test_a_job_keeps_to_its_time_and_memory(self):
        script = """
            salloc --time 1 --ntasks 2 --mem 300 mpirun -q "$SIXHOP" info gen:kron,scale=22
            salloc --time 1 --ntasks 1 "$SIXHOP" pagerank gen:grid,side=9 --iterations 1e15 \\
              -o out"""
        status, said = self.with_slurm(script)
        self.assertIn("the budget is 150 MiB", said)
        self.assertIn("stopped ahead of the time limit", said)
        self.assertEqual(status, 75)


if __name__ == "__main__":
    unittest.main()
