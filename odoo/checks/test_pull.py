import os
import unittest

from .office import LAB, shell


class Pull(unittest.TestCase):
    def test_random_edits_in_overlapping_transactions_never_get_past_a_pull(self):
        """Set SEED and STEPS for another run, or a longer one."""
        seed, steps = int(os.environ.get("SEED", 1)), int(os.environ.get("STEPS", 300))
        said = shell(
            f"import sys; sys.path.append({str(LAB.parent)!r})\n"
            f"from checks.oracle.run import run; run(env, {seed}, {steps})\n"
        )
        print(said, end="")
        for seen in ("No pull differed", "beside open transactions", "removed_jobs", "visits"):
            self.assertIn(seen, said)
