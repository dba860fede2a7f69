"""Invitations, between people and to programs under `gridhall connect`."""

import json

from cluster import ClusterTest
from harness import PATIENCE, ServerTest, run, start, wait_for

# It leaves a file for each copy that has a turn, and moves only once there is a file called go.
GATED = """while read -r line; do case $line in *'"event":"turn"'*)
    touch copy-$$; until [ -e go ]; do sleep 0.05; done; echo pass;; esac; done"""


class Friends(ServerTest):
    def connect_bot(self, *arguments):
        bot = start("connect", f"localhost:{self.server.port}", "--name", "Robo", *arguments,
                    "--", "sh", "-c", GATED, cwd=self.folder)
        self.addCleanup(bot.communicate)
        self.addCleanup(bot.terminate)
        self.assertIn("Playing on", bot.stdout.readline())
        return bot

    def await_copies(self, count):
        wait_for(lambda: len(list(self.folder.glob("copy-*"))) == count)

    def test_an_invitation_and_a_block_outlast_a_kill(self):
        self.serve()
        ann, bob = self.connect(), self.connect()
        tokens = [player.must("register", name=name)["token"]
                  for player, name in ((ann, "Ann"), (bob, "Bob"))]
        ann.must("hide")
        ann.must("block", name="Bob")
        bob.must("invite", name="Ann")
        session = ann.must("invite", name="Bob", rated=True)["session"]
        self.server.kill()
        self.server.start()

        ann, bob = self.connect(), self.connect()
        self.assertNotIn("invitations", ann.must("hello", token=tokens[0]))
        self.assertEqual(bob.must("hello", token=tokens[1])["invitations"][0]["session"], session)
        self.assertEqual(bob.must("online")["players"], [{"name": "Bob", "registered": True}])
        self.assertTrue(bob.must("accept", session=session)["state"]["rated"])
        self.assertEqual([each["session"] for each in bob.must("list")["sessions"]], [session])

    def test_copies_think_at_once_and_further_invitations_wait_for_one(self):
        self.serve()
        bot = self.connect_bot("--accept", "--parallel", 3, "--games", 4)
        ann = self.connect()
        token = ann.must("hello", name="Ann")["token"]
        for reason, terms in [("game", {"game": "connect4"}),
                              ("clock", {"options": {"total_seconds": 0}}),
                              ("options", {"options": {"hints": False}})]:
            ann.must("invite", name="Robo", **terms)
            self.assertEqual(ann.event("declined")["reason"], reason)
        sessions = [ann.must("invite", name="robo", first="them")["session"] for _ in range(4)]
        self.await_copies(3)
        self.assertEqual([each["session"] for each in ann.must("invitations")["sent"]],
                         sessions[3:])

        self.server.kill()
        self.server.start()
        ann = self.connect()
        ann.must("hello", token=token)
        (self.folder / "go").touch()
        for _ in sessions:
            ann.must("resign", session=ann.event("turn")["session"])
        output, errors = bot.communicate(timeout=PATIENCE)
        self.assertEqual((bot.returncode, errors, output.count("Robo wins")), (0, "", 4))
        self.await_copies(3)

    def test_a_program_takes_only_its_friends_invitations_and_seeks_meanwhile(self):
        self.serve()
        self.connect_bot("--accept-from", "ann", "--seek", "--opponent", "none")
        ann, eve = self.connect(), self.connect()
        ann.must("register", name="Ann")
        eve.must("invite", name="Robo")
        self.assertNotIn("reason", eve.event("declined"))
        ann.must("invite", name="Robo", rated=True)
        self.assertEqual(ann.event("declined")["reason"], "rated")
        ann.must("invite", name="Robo", first="me")
        ann.must("resign", session=ann.event("turn")["session"])
        eve.must("seek", game="scrabble")
        eve.event("matched")

    def test_a_program_cannot_call_off_a_game_of_a_match(self):
        dodger = """exec:while read -r line; do case $line in
            *'"event":"turn"'*) echo call_off;; *forbidden*) echo resign;; esac; done"""
        finished = run("match", "--game", "monsters", "--games", 2, "--out", "out",
                       "--option", f"move_seconds={PATIENCE}", dodger, "random", cwd=self.folder)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        self.assertEqual([json.loads(path.read_text())["reason"]
                          for path in self.folder.glob("out/games/*.json")], ["resigned"] * 2)


class FriendsOnTwoNodes(ClusterTest):
    def test_an_invitation_outlasts_its_node(self):
        first, second = self.start_nodes(2)
        ann, bob = self.visit(first), self.visit(second)
        token = ann.must("register", name="Ann")["token"]
        bob.must("register", name="Bob")
        bob.must("hide")
        wait_for(lambda: bob.must("online")["players"] == [{"name": "Ann", "registered": True}])
        for command in "invite", "block", "unblock":
            self.assertEqual(ann.ask(command, name="a\0")["error"]["code"], "bad_request")
        self.assertEqual(ann.ask("rematch", **{"from": "a\0"})["error"]["code"], "no_session")
        session = ann.must("invite", name="Bob", rated=True)["session"]
        self.assertEqual(bob.event("invited")["session"], session)
        first.kill()

        self.assertEqual(bob.must("invitations")["received"][0]["session"], session)
        wait_for(lambda: bob.ask("accept", session=session)["ok"])
        ann = self.visit(second)
        self.assertEqual(ann.must("hello", token=token)["sessions"], [session])
        for player in ann, bob:
            player.must("call_off")
        self.assertEqual(bob.event("ended")["winners"], [])
