"""scripts/slurm-batch against a real Slurm. Run it with `make test-slurm`."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
GRADER = CHECKOUT / "build" / "grader"
SLURM_BATCH = CHECKOUT / "scripts" / "slurm-batch"


class SlurmBatch(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="grader 100% $class ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.run_here(CHECKOUT / "scripts" / "make-class", ".", "7")

    def run_here(self, *command, cache="cache", **environment):
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / cache), **environment}
        return subprocess.run(
            command,
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )

    def submit(self, *options, **environment):
        array = ["--shards", "3", "--cpus", "1", "--wait"]
        return self.run_here(SLURM_BATCH, *array, "problems", "class", *options, **environment)

    def outcome(self, name):
        document = json.loads((self.folder / name).read_text(encoding="utf-8"))
        results = [
            (r["submission"], r["score"], r["limits"], [test["verdict"] for test in r["tests"]])
            for r in document["results"]
        ]
        return results, document["findings"]

    def test_the_cluster_agrees_with_one_machine(self):
        (self.folder / "class" / "stray.c").write_text("int main(void) {}")
        limit = ["--time-limit", "3"]
        alone = self.run_here(
            GRADER, "batch", "problems", "class", *limit, "--out", "alone.json", cache="other"
        )
        cluster = self.submit(*limit, "--out", "all shards.json", "--feedback=pages")
        self.assertEqual((alone.returncode, cluster.returncode), (1, 1), cluster.stderr)
        self.assertIn("7 contestants, 21 submissions\n", cluster.stdout)
        self.assertEqual(self.outcome("all shards.json"), self.outcome("alone.json"))
        self.assertEqual(len(list(self.folder.glob("pages/*.html"))), 7)

    def test_the_merge_names_a_shard_that_died(self):
        dying = self.folder / "dying"
        dying.write_text('#!/bin/sh\n[ "$SLURM_ARRAY_TASK_ID" != 2 ] && exec "$REAL" "$@"\n')
        dying.chmod(0o755)
        cluster = self.submit(GRADER=str(dying), REAL=str(GRADER))
        self.assertEqual(cluster.returncode, 2, cluster.stderr)
        self.assertIn("missing shard 2/3", cluster.stdout)


if __name__ == "__main__":
    unittest.main()
