#!/usr/bin/env python3
"""Runs three nodes and a worker through random faults, under games, tournaments and an arena.

It starts its own PostgreSQL and NATS on loopback, and exits with 1 unless nothing was lost or
doubled and memory stayed level. GRIDHALL names the program. See docs/testing.md.
"""

import argparse
import contextlib
import pathlib
import random
import shutil
import signal
import sys
import tempfile
import time
import traceback

sys.dont_write_bytecode = True
sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "end_to_end"))

from audit import audit  # noqa: E402
from installation import Installation  # noqa: E402
from memory import MemoryWatch  # noqa: E402
from traffic import Traffic  # noqa: E402

SECONDS_BETWEEN_FAULTS = (5, 35)
# After this share of the run the worker is spared, so that its memory can be judged too.
WORKER_AT_RISK = 0.25


def soak(seconds, seed, folder):
    began = time.monotonic()
    chance = random.Random(seed)

    def say(text):
        print(f"{time.monotonic() - began:6.0f} s  {text}", flush=True)

    with contextlib.ExitStack() as cleanup:
        installation = Installation(folder, cleanup)
        traffic = Traffic(installation.nodes, seed)
        memory = MemoryWatch(installation)
        faults = 0
        while (elapsed := time.monotonic() - began) < seconds:
            for _ in range(chance.randint(*SECONDS_BETWEEN_FAULTS)):
                time.sleep(1)
                traffic.check()
                memory.sample()
            say(f"{traffic.moves()} moves; {memory.latest()}")
            say(installation.suffer_a_fault(chance, elapsed < WORKER_AT_RISK * seconds))
            faults += 1
        say(f"{faults} faults in all; playing out the games under way")
        traffic.finish(installation)
        say(audit(installation, traffic))
        for line in memory.judge():
            say(line)
        installation.stop_in_order()
        say(f"passed, with seed {seed}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60, help="of faults (default: 60)")
    parser.add_argument("--seed", type=int, default=1, help="picks the faults (default: 1)")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = pathlib.Path(tempfile.mkdtemp(prefix="gridhall-soak-"))
    try:
        soak(60 * options.minutes, options.seed, folder)
    except (Exception, KeyboardInterrupt):
        traceback.print_exc()
        sys.exit(f"FAILED, with seed {options.seed}; the logs are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
