#!/usr/bin/env python3
"""Fills a store with ended Scrabble games, and measures it each time that it has grown tenfold.

Usage: growth_of_store.py [GAMES]. It stops at 100 times GAMES, which is 300 unless given.
"""

import json
import pathlib
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time

PROGRAM = pathlib.Path(__file__).resolve().parents[2] / "build/gridhall"
GAMES_AT_ONCE = 100


class Server:
    def __init__(self, folder):
        began = time.perf_counter()
        self.process = subprocess.Popen(
            [PROGRAM, "serve", "--port", "0", "--http-port", "0", "--data", folder],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        port = int(self.process.stdout.readline().rpartition(":")[2])
        self.start_up = time.perf_counter() - began
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.lines = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.lines.close()
        self.socket.close()
        self.process.terminate()
        self.process.communicate()

    def send(self, request, times=1):
        self.socket.sendall((json.dumps(request).encode() + b"\n") * times)

    def next_line(self, start):
        message = json.loads(next(line for line in self.lines if line.startswith(start)))
        if message.get("ok") is False:
            sys.exit(f"the server answered {message}")
        return message

    def play_games(self):
        self.send({"cmd": "create", "game": "scrabble", "seats": ["bot:equity"] * 2}, GAMES_AT_ONCE)
        ends = (b'{"event":"ended"', b'{"ok":false')
        return [self.next_line(ends)["session"] for _ in range(GAMES_AT_ONCE)]

    def median_ms(self, requests):
        times = []
        for request in requests:
            began = time.perf_counter()
            self.send(request)
            self.next_line(b'{"ok"')
            times.append(1000 * (time.perf_counter() - began))
        return statistics.median(times)


def main():
    smallest = int(sys.argv[1]) if sys.argv[1:] else 300
    sessions = []
    print("games   ms to play one   kB a game   start-up s   list ms   export ms")
    with tempfile.TemporaryDirectory() as folder:
        for games in smallest, 10 * smallest, 100 * smallest:
            with Server(folder) as server:
                began, before = time.perf_counter(), len(sessions)
                while len(sessions) < games:
                    sessions += server.play_games()
                playing = 1000 * (time.perf_counter() - began) / (len(sessions) - before)
            size = sum(file.stat().st_size for file in pathlib.Path(folder).iterdir()) / 1000
            with Server(folder) as server:
                listing = server.median_ms([{"cmd": "list"}] * 100)
                export = server.median_ms({"cmd": "export", "session": session}
                                          for session in random.Random(1).sample(sessions, 100))
            print(f"{len(sessions):<8}{playing:<17.2f}{size / len(sessions):<12.1f}"
                  f"{server.start_up:<13.2f}{listing:<10.2f}{export:.2f}", flush=True)


if __name__ == "__main__":
    main()
