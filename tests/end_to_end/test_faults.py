"""Kills, signals and rival jobs."""

import signal
import subprocess
import unittest

from kill_trials import kill, run_trials, start, wait_for
from launch import ScratchTest, run


class Faults(ScratchTest):
    def start_endless_job(self, ranks):
        self.words = ["pagerank", "gen:grid,side=30", "--iterations", "1e15", "-o", self.out]
        job = start(ranks, [*self.words, "--checkpoint-every", "200ms"], self.scratch,
                    stderr=subprocess.PIPE, text=True)
        self.addCleanup(job.stderr.close)
        self.addCleanup(kill, job)
        self.assertTrue(wait_for(job, self.out, "checkpoint/sixhop-state-*"))
        return job

    def test_killed_jobs_resume_to_the_same_answer(self):
        self.assertGreater(run_trials(12, 1, self.scratch)["resumed from a checkpoint"], 0)

    def test_signals_stop_a_job_with_a_checkpoint(self):
        for ranks, number in ((1, signal.SIGTERM), (1, signal.SIGINT), (3, signal.SIGUSR1)):
            self.out = self.scratch / number.name
            job = self.start_endless_job(ranks)
            job.send_signal(number)
            said = job.communicate(timeout=60)[1]
            self.assertEqual(job.returncode, 75, said)
            step = int(said.split("by a signal after superstep ")[1].split(",")[0])
            resumed = run(2, *self.words, "--time-limit", "0s")
            self.assertIn(f"after superstep {step + 1},", resumed.stderr)

    def test_a_directory_takes_one_job_at_a_time(self):
        job = self.start_endless_job(2)
        rival = run(1, *self.words, "--overwrite")
        self.assertEqual(rival.returncode, 2)
        self.assertIn("another job is writing", rival.stderr)
        kill(job)
        self.assertEqual(run(1, *self.words, "--time-limit", "0s").returncode, 75)


if __name__ == "__main__":
    unittest.main()
