#!/usr/bin/env python3
"""Measures `gridhall bench` beside redis-benchmark, in turns, each server on a core of its own.

Needs redis-server, redis-benchmark and taskset. Usage: compare_with_redis.py [ROUNDS]
"""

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
# Requests in flight on each connection, whether they are stored, and how many Redis is sent.
WORKS = [(1, False, 200_000), (16, False, 2_500_000), (1, True, 200_000)]


def redis_rate(in_flight, stored, requests, folder):
    durability = ["--appendonly", "yes", "--appendfsync", "always"] if stored else []
    with subprocess.Popen(["taskset", "-c", str(CORES[0]), "redis-server", "--bind", "127.0.0.1",
                           "--port", REDIS_PORT, "--save", "", "--dir", folder, *durability],
                          stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any("Ready to accept" in line for line in server.stdout):
                sys.exit("redis-server did not start")
            table = subprocess.check_output(
                ["taskset", "-c", str(CORES[-1]), "redis-benchmark", "-h", "127.0.0.1", "-p",
                 REDIS_PORT, "-t", "set", "-c", "100", "-P", str(in_flight), "-n", str(requests),
                 "--csv"], text=True)
        finally:
            server.terminate()
    return float(table.splitlines()[1].split(",")[1].strip('"'))


def gridhall_figures(in_flight, stored, folder):
    data = ["--data", f"{folder}/data"] if stored else []
    return json.loads(subprocess.check_output(
        [PROGRAM, "bench", "--json", "--seconds", "3", "--in-flight", str(in_flight), *data],
        stderr=subprocess.DEVNULL))


def main():
    for in_flight, stored, requests in WORKS:
        rounds = []
        for _ in range(int(sys.argv[1]) if sys.argv[1:] else 5):
            with tempfile.TemporaryDirectory() as folder:
                figures = gridhall_figures(in_flight, stored, folder)
                figures["redis"] = redis_rate(in_flight, stored, requests, folder)
            rounds.append({**figures, "ratio": figures["replies_per_second"] / figures["redis"]})
        print(f"{in_flight} in flight, {'stored' if stored else 'in memory'}")
        for name in "replies_per_second", "redis", "ratio", "p50_ms", "p99_ms":
            values = [figures[name] for figures in rounds]
            print(f"  {name:20}{statistics.median(values):12.2f}"
                  f"  ({min(values):.2f} to {max(values):.2f})")


if __name__ == "__main__":
    main()
