"""A node of an earlier release beside one of this build, as during an upgrade.

It needs that release's program, so CTest does not run it. From this folder:
GRIDHALL_OLD=PATH python3 -m unittest mixed_releases
"""

import concurrent.futures
import itertools
import os
import sys

from cluster import ClusterTest, await_calm, metric
from entrant import Entrant
from harness import wait_for

OPTIONS = {"reserve": 4, "move_seconds": 600}


class MixedReleases(ClusterTest):
    def setUp(self):
        super().setUp()
        self.old = self.start_node(program=os.path.abspath(os.environ["GRIDHALL_OLD"]))
        await_calm([self.old])

    def add_new_node(self):
        self.new = self.start_node()
        await_calm([self.old, self.new])
        return self.old, self.new

    def test_a_game_from_before_the_migration_outlives_the_old_node(self):
        session, first, second = self.two_player_game(self.old, self.old, **OPTIONS)
        first.must("place", name="Adam")
        self.add_new_node()
        moved = self.visit(self.new)
        moved.must("hello", token=second.token)
        moved.must("place", session=session, turn=moved.event("turn")["turn"], name="Eve")
        self.assertEqual(first.event("turn")["turn"], 3)
        first.must("place", name="Cain")
        self.old.stop()
        moved.must("resign", session=session)
        self.assertEqual([event["name"] for event in moved.history(session)
                          if event["event"] == "placed" and "turn" in event],
                         ["Adam", "Eve", "Cain"])

    def test_the_old_release_starts_again_and_takes_over_from_the_new(self):
        self.add_new_node()
        self.old.stop()
        self.old.start()
        await_calm([self.old, self.new])
        _, first, second = self.two_player_game(self.new, self.old, **OPTIONS)
        first.must("place")
        second.event("turn")
        self.new.kill()
        wait_for(lambda: metric(self.old, "adoptions_total"))
        second.must("place")

    def test_games_seeks_and_tournaments_are_played_out_across_them(self):
        nodes = self.add_new_node()
        players = [Entrant(f"player{number}", [nodes[number % 2]]) for number in range(6)]
        for player in players:
            player.token = player.insist("register", name=player.name)["token"]
        for host, guest in itertools.permutations(players, 2):
            session = host.insist("create", game="monsters", seats=["me", "open"],
                                  options={"mode": "turns", **OPTIONS})["session"]
            self.assertTrue(guest.insist("join", session=session)["ok"])
        for player in players[:2]:
            self.assertTrue(player.insist("seek", game="monsters", options=OPTIONS)["ok"])
            tournament = player.insist("organise", game="monsters", size=6, options=OPTIONS)
            for each in players:
                self.assertTrue(each.insist("enter", tournament=tournament["tournament"])["ok"])
        games = 30 + 1 + 2 * 15

        def all_over():
            for job in jobs:
                if job.done():
                    job.result()
            return self.postgres.query(
                self.store, "SELECT count(*), (SELECT count(*) FROM leases) FROM sessions"
            ) == f"{games}|0"

        with concurrent.futures.ThreadPoolExecutor(len(players)) as pool:
            jobs = [pool.submit(player.play) for player in players]
            try:
                wait_for(all_over, pause=0.5)
            finally:
                for player in players:
                    player.finish()

        acknowledged = [move for player in players for move in player.acknowledged]
        for auditor in map(self.visit, nodes):
            histories = {session: list(auditor.history(session))
                         for session in {move[0] for move in acknowledged}}
            self.assertEqual([events[-1]["reason"] for events in histories.values()],
                             ["all_passed"] * games)
            self.assertCountEqual(
                [(session, event["turn"], event["player"], event.get("name"), event.get("spot"))
                 for session, events in histories.items() for event in events if "turn" in event],
                acknowledged)
        self.assertTrue(all(metric(node, "forwarded_total") for node in nodes))
        print(f"{games} games, {len(acknowledged)} moves", file=sys.stderr)
