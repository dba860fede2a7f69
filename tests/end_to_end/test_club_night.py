"""An evening as docs/tournaments.md has it, directed from the command line."""

import csv
import json
import re

from harness import PATIENCE, STARTERS, ServerTest, run, start, wait_for


class ClubNight(ServerTest):
    def direct(self, action, *arguments, name="Host"):
        done = run("tournament", action, *arguments, "--name", name, "--server", self.address,
                   cwd=self.folder)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def create(self, *arguments):
        opened = self.direct("create", "--game", "monsters", "--option", "reserve=2", "--option",
                             f"move_seconds={PATIENCE}", "--hold", *arguments)
        return re.search(r"Tournament (\w+) is open", opened)[1]

    def read(self, action, *arguments):
        return json.loads(self.direct(action, *arguments, "--json"))

    def member(self, name):
        client = self.connect()
        if name in self.tokens:
            client.must("hello", token=self.tokens[name])
        else:
            self.tokens[name] = client.must("register", name=name)["token"]
        return client

    def lose(self, tournament, name):
        """They resign, once their game has begun."""
        def under_way():
            games = self.read("pairings", tournament)["pairings"]
            return [game for game in games if name in game["names"] and game["status"] == "playing"]
        self.member(name).must("resign", session=wait_for(under_way)[0]["session"])

    def points(self, tournament):
        return {line["name"]: line["points"]
                for line in self.read("standings", tournament)["standings"]}

    def test_a_late_entrant_a_pause_a_correction_a_kill_and_a_final(self):
        server = self.serve()
        self.address, self.tokens = f"localhost:{server.port}", {}
        swiss = self.create("--format", "swiss", "--rounds", "2", "--king-of-the-hill", "1")
        for name in "Ann", "Bob", "Cy":
            self.member(name).must("enter", tournament=swiss)
        self.direct("start", swiss)
        self.assertIn("Cy has a bye", self.direct("pairings", swiss, "--round", "1"))

        robot = start("connect", self.address, "--name", "Dot", "--enter", swiss, "--late", "--",
                      "sh", "-c", STARTERS["monsters", "python"], cwd=self.folder)
        self.addCleanup(robot.communicate)
        self.addCleanup(robot.terminate)
        wait_for(lambda: "Asking for a place: Dot" in self.direct("standings", swiss))
        self.assertEqual(self.direct("admit", swiss, "Dot"), "Host admits Dot as a late entrant.\n")
        self.direct("pause", swiss, "Dot")
        self.direct("start", swiss, "--round", "1")
        self.direct("announce", swiss, "Tea", "is", "up")
        self.direct("pause", swiss, "Ann")
        session = self.member("Ann").must("hello")["sessions"][0]
        paused = self.member("Ann").must("state", session=session)["state"]
        self.assertTrue(paused["paused"])

        server.kill()
        server.start()
        self.assertEqual(self.member("Ann").must("state", session=session)["state"], paused)
        self.direct("add-time", swiss, "Ann", "60")
        for name in "Ann", "Dot":
            self.direct("resume", swiss, name)
        for name in "Ann", "Cy":
            self.lose(swiss, name)
        self.assertEqual(self.points(swiss), {"Bob": 1, "Dot": 1, "Ann": 0, "Cy": 0})
        ratings = self.connect().must("leaderboard", game="monsters", options={"reserve": 2})
        self.assertEqual([line["name"] for line in ratings["players"]], ["Dot", "Cy"])

        self.direct("score", swiss, "Ann", "50", "-10")
        self.direct("score", swiss, "Cy", "20", "10")
        self.assertEqual(
            self.connect().must("leaderboard", game="monsters", options={"reserve": 2}), ratings)
        last_round = self.read("pairings", swiss, "--round", "2")["pairings"]
        self.assertEqual([set(game["names"]) for game in last_round],
                         [{"Ann", "Cy"}, {"Bob", "Dot"}])
        self.direct("start", swiss)
        for name in "Cy", "Bob":
            self.lose(swiss, name)
        self.direct("finish", swiss)
        self.assertEqual(self.points(swiss), {"Ann": 2, "Cy": 1, "Dot": 1, "Bob": 0})
        self.assertIn("Host announces: Tea is up", robot.communicate(timeout=PATIENCE)[0])
        self.assertEqual([entry["act"] for entry in self.read("log", swiss)["log"]],
                         "start admit pause start announce pause add_time resume resume score "
                         "score start finish".split())

        final = self.create("--format", "knockout", "--games", "3", "--seeding", swiss,
                            "--top", "2")
        self.direct("standings", final, name="Eve")
        self.direct("share", final, "Eve")
        self.direct("start", final, name="Eve")
        wait_for(lambda: "awaiting" in self.read("standings", final))
        self.direct("start", final, name="Eve")
        for name in "Ann", "Cy", "Ann":
            self.lose(final, name)
        self.direct("finish", final)
        self.assertIn("(1) Ann 1, (2) Cy 2: Cy wins",
                      self.direct("standings", final, "--out", "out"))
        with open(self.folder / "out/standings.csv", encoding="utf-8-sig") as file:
            self.assertEqual([row["name"] for row in csv.DictReader(file)], ["Cy", "Ann"])
        self.assertIn("Eve starts round 1.", (self.folder / "out/log.csv").read_text("utf-8-sig"))
