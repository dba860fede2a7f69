#!/usr/bin/env python3
"""Loads Gridhall and Redis in turns with `gridhall bench`, each server on a core of its own.

Needs redis-server and taskset. See docs/performance.md.
"""

import argparse
import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile

PROGRAM = pathlib.Path(__file__).resolve().parents[2] / "build/gridhall"
REDIS_PORT = "6399"
CORES = sorted(os.sched_getaffinity(0))
# Requests in flight on each connection, and whether they are stored.
WORKS = {"single": (1, False), "pipelined": (16, False), "stored": (1, True)}


def on_core(core):
    return ["taskset", "-c", str(core)]


def figures_of(command, in_flight, seconds):
    return json.loads(subprocess.check_output(
        [*command, "--json", "--seconds", str(seconds), "--in-flight", str(in_flight)],
        stderr=subprocess.DEVNULL))


def load_gridhall(in_flight, stored, seconds, folder):
    data = ["--data", f"{folder}/data"] if stored else []
    return figures_of([PROGRAM, "bench", *data], in_flight, seconds)


def load_redis(in_flight, stored, seconds, folder):
    durability = ["--appendonly", "yes", "--appendfsync", "always"] if stored else []
    with subprocess.Popen([*on_core(CORES[0]), "redis-server", "--bind", "127.0.0.1",
                           "--port", REDIS_PORT, "--save", "", "--dir", folder, *durability],
                          stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any("Ready to accept" in line for line in server.stdout):
                sys.exit("redis-server did not start")
            return figures_of([*on_core(CORES[-1]), PROGRAM, "bench", "redis", "--server",
                               f"127.0.0.1:{REDIS_PORT}"], in_flight, seconds)
        finally:
            server.terminate()


def show(name, values):
    print(f"  {name:34}{statistics.median(values):12.2f}  ({min(values):.2f} to {max(values):.2f})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int, nargs="?", default=7)
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--work", choices=WORKS, action="append", help="all, unless given")
    options = parser.parse_args()
    for work in options.work or WORKS:
        runs = {"Gridhall": [], "Redis": []}
        for _ in range(options.rounds):
            for server, load in ("Gridhall", load_gridhall), ("Redis", load_redis):
                with tempfile.TemporaryDirectory() as folder:
                    runs[server].append(load(*WORKS[work], options.seconds, folder))
        print(work)
        for server, rounds in runs.items():
            for name in "replies_per_second", "p50_ms", "p99_ms", "generator_busy_percent":
                show(f"{server} {name}", [figures[name] for figures in rounds])
        show("ratio", [ours["replies_per_second"] / theirs["replies_per_second"]
                       for ours, theirs in zip(*runs.values())])


if __name__ == "__main__":
    main()
