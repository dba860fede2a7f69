#!/usr/bin/env python3
"""Measures what a move costs on one, two and three nodes, and how long a failover takes.

Two-player games of Scrabble are played at a steady rate, with each player on a random node.
It starts its own PostgreSQL and NATS on loopback. See docs/cluster.md.
"""

import argparse
import collections
import json
import os
import pathlib
import random
import selectors
import signal
import statistics
import sys
import tempfile
import time

sys.dont_write_bytecode = True
sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "end_to_end"))

from cluster import await_calm, metric  # noqa: E402
from harness import Client, Server  # noqa: E402
from services import Nats, Postgres  # noqa: E402

PLAYERS = 200
GAMES = 2000
# PostgreSQL's counters lag by up to a second while it is busy.
COUNTERS = """SELECT (SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_user_tables),
    pg_current_xact_id(), pg_current_wal_lsn() - '0/0'"""


def processor_seconds(pid):
    """Of a process and its children."""
    try:
        own = pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        # The backend that served the last query is ending.
        return 0
    return (sum(map(int, own[11:15])) / os.sysconf("SC_CLK_TCK")
            + sum(map(processor_seconds, children)))


class Load:
    def __init__(self, nodes):
        chance = random.Random(1)
        self.players = [Client(chance.choice(nodes).port) for _ in range(PLAYERS)]
        for _ in range(GAMES):
            host, guest = chance.sample(self.players, 2)
            guest.must("join", session=host.must("create", game="scrabble",
                                                 seats=["me", "open"])["session"])
        self.turns = collections.deque()
        self.selector = selectors.DefaultSelector()
        self.waits = []
        for player in self.players:
            player.must("ping")
            self.turns.extend((player, event["session"]) for event in player.events
                              if event["event"] == "turn")
            player.sent = collections.deque()
            player.unread = b""
            self.selector.register(player.socket, selectors.EVENT_READ, player)
        chance.shuffle(self.turns)

    def play(self, rate, seconds):
        self.waits = []
        began = time.perf_counter()
        sent = 0
        while (now := time.perf_counter()) < began + seconds:
            while self.turns and sent < (now - began) * rate:
                player, session = self.turns.popleft()
                player.send("play", session=session, bot="greedy")
                player.sent.append(now)
                sent += 1
            for key, _ in self.selector.select(0.001):
                self.read(key.data)

    def read(self, player):
        *lines, player.unread = (player.unread + player.socket.recv(1 << 16)).split(b"\n")
        for line in lines:
            if line.startswith(b'{"ok":true'):
                self.waits.append(time.perf_counter() - player.sent.popleft())
            elif line.startswith(b'{"event":"turn"'):
                self.turns.append((player, line.split(b'"', 8)[7].decode()))
            elif line.startswith(b'{"ok"'):
                sys.exit(f"a move was refused: {json.loads(line)}")


def measure(postgres, nats, store, nodes, rate, seconds):
    def totals():
        rows, commits, log = map(float, postgres.query(store, COUNTERS).split("|"))
        return {"node_ms": 1000 * sum(processor_seconds(node.process.pid) for node in nodes),
                "postgres_ms": 1000 * processor_seconds(postgres.process.pid),
                "nats_ms": 1000 * processor_seconds(nats.process.pid),
                "messages": sum(metric(node, "bus_sent_total") for node in nodes),
                "rows": rows, "commits": commits, "log_kb": log / 1000}

    load = Load(nodes)
    load.play(rate, 2)
    before = totals()
    load.play(rate, seconds)
    after = totals()
    percentiles = statistics.quantiles(load.waits, n=100)
    return {"moves_a_second": len(load.waits) / seconds,
            **{name: (after[name] - before[name]) / len(load.waits) for name in before},
            "p50_ms": 1000 * percentiles[49], "p99_ms": 1000 * percentiles[98]}


def seconds_to_take_over(nodes, ending):
    """From ending the first node until the others own all of the games."""
    def owned(some):
        return sum(metric(node, "sessions") for node in some)

    games = owned(nodes)
    began = time.perf_counter()
    nodes[0].process.send_signal(ending)
    while owned(nodes[1:]) < games and time.perf_counter() < began + 60:
        time.sleep(0.02)
    seconds = time.perf_counter() - began
    nodes[0].process.communicate()
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=500, help="moves a second")
    parser.add_argument("--seconds", type=int, default=20)
    options = parser.parse_args()
    if options.rate * (options.seconds + 2) > 15 * GAMES:
        parser.error("the games would end first; ask for fewer moves")
    postgres, nats = Postgres(), Nats()
    try:
        for count, ending in (1, None), (2, signal.SIGTERM), (3, signal.SIGKILL):
            store = postgres.new_database()
            with tempfile.TemporaryDirectory() as folder:
                nodes = [Server(folder, ["--store", store, "--bus", nats.url])
                         for _ in range(count)]
                try:
                    await_calm(nodes)
                    figures = measure(postgres, nats, store, nodes, options.rate, options.seconds)
                    if ending:
                        figures[f"after_{ending.name}_s"] = seconds_to_take_over(nodes, ending)
                finally:
                    for node in nodes:
                        node.stop()
            print(json.dumps({"nodes": count,
                              **{name: round(value, 2) for name, value in figures.items()}}),
                  flush=True)
    finally:
        nats.close()
        postgres.close()


if __name__ == "__main__":
    main()
