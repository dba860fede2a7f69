"""Kills a busy server again and again. The variable KILL_ROUNDS says how often."""

import collections
import concurrent.futures
import os
import random
import secrets
import sys
import threading
import time

from harness import Client, ServerTest, wait_for

ROUNDS = int(os.environ.get("KILL_ROUNDS", 5))


class Survivor:
    """A player who sends each request again until it is answered."""

    def __init__(self, port):
        self.port = port
        self.client = None
        self.token = None
        self.duplicates = 0
        self.acknowledged = collections.defaultdict(list)

    def insist(self, cmd, **fields):
        def attempt():
            try:
                if not self.client:
                    self.client = Client(self.port)
                    if self.token:
                        self.client.must("hello", token=self.token)
                self.client.events.clear()
                return self.client.ask(cmd, **fields)
            except ConnectionError:
                self.hang_up()

        reply = wait_for(attempt)
        self.token = reply.get("token", self.token)
        self.duplicates += reply.get("duplicate", False)
        return reply

    def hang_up(self):
        if self.client:
            self.client.close()
        self.client = None

    def place_monsters(self, stop):
        session = self.insist("create", game="monsters", options={"width": 999, "height": 999},
                              key=secrets.token_hex())["session"]
        while not stop.is_set():
            reply = self.insist("place", session=session, key=secrets.token_hex())
            self.acknowledged[session].append((reply["name"], reply["spot"]))

    def play_scrabble(self, stop):
        while not stop.is_set():
            session = self.insist("create", game="scrabble", key=secrets.token_hex())["session"]
            while (state := self.insist("state", session=session)["state"])["status"] != "ended":
                if state["to_move"] == 0:
                    reply = self.insist("play", session=session, turn=state["turn"], bot="greedy")
                    self.acknowledged[session].append((state["turn"], reply.get("word")))


class Kills(ServerTest):
    def test_no_acknowledged_move_is_lost_or_doubled(self):
        server = self.serve()
        players = [Survivor(server.port) for _ in range(8)]
        stop = threading.Event()
        pauses = random.Random(1)
        with concurrent.futures.ThreadPoolExecutor(len(players)) as pool:
            jobs = [pool.submit(player.play_scrabble if number % 2 else player.place_monsters, stop)
                    for number, player in enumerate(players)]
            try:
                for _ in range(ROUNDS):
                    wait_for(lambda: all(player.client for player in players))
                    time.sleep(pauses.uniform(0.05, 0.3))
                    server.kill()
                    server.start()
            finally:
                stop.set()
            for job in jobs:
                job.result()

        auditor = self.connect()
        moves = 0
        for player in players:
            player.hang_up()
            for session, acknowledged in player.acknowledged.items():
                stored = [(event["turn"], event.get("word")) if "turn" in event
                          else (event["name"], event["spot"])
                          for event in auditor.history(session)
                          if event.get("seat") == 0 and event["event"] != "joined"]
                self.assertEqual(stored, acknowledged)
                moves += len(stored)
        self.assertGreater(moves, 0)
        duplicates = sum(player.duplicates for player in players)
        print(f"{ROUNDS} kills, {moves} moves, {duplicates} retries known as duplicates",
              file=sys.stderr)
