import base64

import jsonschema

from harness import ARENAS_ON, WORKER_TOKEN, Client, ServerTest, run, wait_for
from reports import encoded, resigned_deal
from schema import Schema

ADMIN_TOKEN = "sixteen-letters-or-more"
OPENING = "15/" * 14 + "15 FOREAAA/IIIOOOO 0/0 0"


class CheckedClient(Client):
    def __init__(self, port, schema):
        super().__init__(port)
        self.schema = schema

    def read(self):
        message = super().read()
        if "event" in message:
            self.schema.check(f"event.{message['event']}", message)
        return message

    def ask(self, cmd, **fields):
        reply = super().ask(cmd, **fields)
        self.schema.check_exchange({"cmd": cmd, **fields}, reply)
        return reply


class RealTraffic(ServerTest):
    def setUp(self):
        super().setUp()
        self.schema = Schema(run("schema").stdout)

    def checked_client(self):
        client = CheckedClient(self.server.port, self.schema)
        self.addCleanup(client.close)
        return client

    def test_the_schema_is_valid_and_tells_right_from_wrong(self):
        jsonschema.Draft202012Validator.check_schema(self.schema.whole)
        validator = jsonschema.Draft202012Validator(self.schema.whole)
        self.assertTrue(validator.is_valid({"cmd": "place", "y": 1, "x": 1}))
        for wrong in ({"cmd": "place", "y": "1"}, {"cmd": "attack"}, {"event": "played"},
                      {"cmd": "create", "options": {"widht": 9}}, {"ok": False}):
            self.assertFalse(validator.is_valid(wrong), wrong)

    def test_every_kind_of_message_occurs_and_fits(self):
        self.serve("--max-page", 2, "--admin-token", ADMIN_TOKEN, *ARENAS_ON)
        ann, bob = self.checked_client(), self.checked_client()
        ann.must("register", name="Ann")
        bob.must("hello", name="Bob")
        self.play_scrabble(ann, bob)
        self.play_monsters(ann, bob)
        self.play_lua_games(ann, bob)
        self.meet_friends()
        self.compete(ann, bob)
        self.run_arena(ann, bob)
        self.operate(ann)
        self.checked_client().must("register", name="Bob")
        bob.event("renamed")
        bob.must("hello", token=ann.must("hello")["token"])
        ann.must("new_token")
        for command in "help", "ping", "list", "quit":
            ann.must(command)
        self.server.process.terminate()
        bob.event("closing")
        bob.close()
        self.server.process.communicate()

        kinds = {kind for kind in self.schema.whole["$defs"] if "." in kind}
        # That one needs a reader who is a whole history behind.
        self.assertEqual(kinds - self.schema.seen, {"event.history_gone"})

    def play_scrabble(self, ann, bob):
        made = ann.must("create", game="scrabble", seats=["me", "open"], seed=1, options={
            "position": OPENING, "challenge": "single", "private": True, "total_seconds": 999,
            "overtime_minutes": 1})
        bob.must("join", session=made["session"], code=made["code"])
        ann.must("moves")
        ann.must("analyze", work=3)
        ann.event("analyzed")
        ann.must("cancel_analysis")
        ann.must("play", bot="greedy", dry_run=True)
        for _ in range(2):
            ann.must("play", at="8H", word="ROFE", turn=1, id=7)
        bob.must("challenge")
        bob.must("exchange", tiles="III")
        ann.must("play", bot="greedy")
        bob.must("pass")
        self.assertFalse(bob.ask("pass")["ok"])
        ann.must("check", words=["at"])
        ann.must("anagram", letters="tea")
        ann.must("read_gcg", lines=["#player1 ann", "#player2 bo", ">ann: FOR 8G FOR +13 13"])
        for command in "words", "lexicons", "resign", "state", "history", "export":
            ann.must(command)
        ann.must("export", format="gcg")
        ann.must("create", **{"from": made["session"]})
        ann.must("resign")

    def play_monsters(self, ann, bob):
        session = ann.must("create", game="monsters")["session"]
        bob.must("watch", session=session, since=0)
        bob.must("join", session=session)
        ann.must("attack", name=ann.must("place", key="a key")["name"])
        ann.must("state", y=1, x=1)
        ann.must("state", from_spot=1)
        bob.must("leave")
        ann.must("resign")

        ann.must("create", game="monsters", options={
            "mode": "turns", "fair": True, "position": "ab/2 0/1 1/0"})
        ann.must("moves")
        ann.must("place", dry_run=True)
        ann.must("attack", name="Asp", dry_run=True)
        for command, fields in ("attack", {"name": "Asp"}), ("place", {}), ("pass", {}):
            ann.must(command, **fields)
            wait_for(lambda: ann.must("state")["state"]["to_move"] != 1)
        self.assertEqual(ann.must("state")["state"]["adjustments"], [0, 1])

    def play_lua_games(self, ann, bob):
        for game in "connect4", "reversi", "lightcycles":
            session = ann.must("create", game=game, seats=["me", "open"])["session"]
            bob.must("join", session=session)
            for player in ann, bob:
                player.must("move", move=player.must("state")["state"]["moves"][0])
            self.assertEqual(ann.ask("move", move="nowhere")["error"]["code"], "illegal_move")
            for command in "resign", "state", "history", "export":
                ann.must(command)
            ann.must("help", topic=game)
            ann.must("create", turn=2, **{"from": session})
            ann.must("resign")

        rematch = {"game": game, "seats": ["me", "open"], "rematch": session}
        self.assertEqual(ann.must("create", **rematch)["session"],
                         bob.must("create", **rematch)["session"])
        ann.must("leave")

    def meet_friends(self):
        di, fay, gus = (self.checked_client() for _ in range(3))
        di.must("register", name="Di")
        token = fay.must("register", name="Fay")["token"]
        gus.must("hide")
        gus.must("block", name="Di")
        self.assertEqual(gus.must("privacy")["blocked"], ["Di"])
        gus.must("unblock", name="Di")
        gus.must("unhide")
        gus.must("online", after=gus.must("online", limit=1)["next"])

        session = di.must("invite", name="Fay", game="connect4", first="me")["session"]
        self.assertIn("invitations", fay.must("hello", token=token))
        self.assertEqual(fay.must("invitations")["received"], di.must("invitations")["sent"])
        fay.must("decline", session=session, reason="busy")
        di.must("invite", name="Fay", options={"private": True})
        di.must("uninvite")
        fay.must("accept", session=di.must("invite", name="Fay", rated=True)["session"])
        di.must("call_off")
        self.assertIn("call_off", fay.must("state")["state"])
        fay.must("play_on")
        for player in di, fay:
            player.must("call_off")
        self.assertEqual(di.must("rematch")["session"], fay.must("rematch")["session"])
        di.must("uninvite")
        for player in di, fay, gus:
            player.must("ping")
            player.close()

    def run_arena(self, organiser, watcher):
        entrant, worker = self.checked_client(), self.checked_client()
        entrant.must("register", name="Cy")
        organiser.must("arena_create", game="scrabble", dry_run=True)
        made = organiser.must("arena_create", game="connect4", name="Cup", games=2, closed=True)
        arena = {"arena": made["arena"]}
        organiser.must("submit", **arena, bot="random")
        entrant.must("submit", **arena, code=made["code"], dry_run=True)

        source = base64.b64encode(b"pass").decode()
        sent = entrant.must("upload", part=0, data=source)["bytes"]
        entrant.must("submit", **arena, code=made["code"], file="bot.py", uploaded=sent)
        job = worker.must("work", worker_token=WORKER_TOKEN)["job"]
        self.assertEqual(
            worker.must("work_file", **arena, version=job["bots"][0]["version"])["data"], source)
        worker.must("work_file", **arena)
        worker.must("work_renew", **arena, job=job["job"])
        worker.must("work_done", **arena, job=job["job"], failure="no Python here")
        self.assertEqual(organiser.must("arena", **arena)["trouble"], "no Python here")
        job = worker.must("work")["job"]
        worker.must("work_done", **arena, job=job["job"], data=encoded({"output": "built"}))

        job = worker.must("work")["job"]
        sent = worker.must("work_upload", data=resigned_deal(job, organiser, watcher, {
            "cpu_ms": 1, "memory_mb": 2, "cause": "crash", "fault": "it exited",
            "log": [{"turn": 1, "text": "hello"}]}))["bytes"]
        self.assertTrue(worker.must("work_done", **arena, job=job["job"], uploaded=sent)["counted"])
        self.assertNotIn("job", worker.must("work"))

        entrant.must("submit", **arena, file="bad.py", data=source)
        job = worker.must("work")["job"]
        worker.must("work_done", **arena, job=job["job"], data=encoded({"reason": "it is mute"}))
        for reader in organiser, entrant, watcher:
            self.assertEqual(reader.must("arena", **arena)["games"], 2)
            for name in "Cy", "random":
                reader.must("arena_bot", **arena, name=name)
            reader.must("arena_games", **arena, name="Cy", limit=1)
            reader.must("arena_game", **arena, number=1)
        self.assertEqual(entrant.must("arena_source", **arena, version=1)["data"], source)

        organiser.must("arena_plan", **arena, games=4, paused=True)
        organiser.must("arena_close", **arena)
        organiser.must("arena_final", **arena, games=2)
        organiser.must("arena_remove", **arena, name="Cy", bar=True)
        other = organiser.must("arena_create", game="monsters")["arena"]
        watcher.must("arenas", limit=1)
        organiser.must("arena_delete", **arena)
        organiser.must("admin_delete", arena=other, admin_token=ADMIN_TOKEN)
        self.assertEqual(watcher.ask("arena", **arena)["error"]["code"], "no_arena")
        entrant.close()
        worker.close()

    def operate(self, boss):
        eve = self.checked_client()
        eve.must("register", name="Eve")
        session = eve.must("create", game="monsters")["session"]
        for what in "players", "sessions":
            boss.must("admin_list", what=what, limit=1, admin_token=ADMIN_TOKEN)
        boss.must("admin_end", session=session)
        boss.must("admin_reset_token", player="Eve")
        boss.must("admin_ban", player="Eve")
        boss.must("admin_list", what="bans")
        boss.must("admin_unban", subject="Eve")
        boss.must("admin_remove", player="Eve")
        eve.close()

    def compete(self, ann, bob):
        ann.must("seek", game="monsters", bot="greedy", wait_seconds=0, keep=True)
        session = ann.event("matched")["session"]
        ann.must("unseek")
        ann.must("resign", session=session)
        ann.must("leaderboard", game="monsters", limit=1)
        ann.must("player", name="Ann")

        tournament = ann.must("organise", game="monsters", format="swiss", bots=["random"] * 3)
        bob.must("enter", tournament=tournament["tournament"])
        bob.must("standings", follow=True)
        bob.must("withdraw")
        ann.must("start")
        ann.event("tournament_ended")
        ann.must("pairings")
        ann.must("organise", game="scrabble", closed=True)
        ann.must("cancel")
        ann.must("tournaments", limit=1)
        self.direct(ann, bob)

    def direct(self, ann, bob):
        swiss = ann.must("organise", game="monsters", format="swiss", bots=["random"] * 2,
                         hold=True, closed=True)
        ann.must("enter")
        ann.must("start")
        bob.must("enter", tournament=swiss["tournament"], code=swiss["code"], late=True)
        ann.must("standings")
        ann.must("admit", entrant="Bob")
        ann.must("admit", entrant="Someone")
        ann.must("share", **{"with": "Bob"})
        bob.must("plan", rounds=1, king_of_the_hill=1)
        bob.must("swap", entrant="Ann", **{"with": "bot:random"})
        for entrant in "bot:random", "bot:random#2":
            bob.must("bye", entrant=entrant, points=0.5)
        bob.must("announce", text="Tea")
        bob.must("start", round=1)
        ann.event("round")
        wait_for(lambda: ann.ask("add_time", pairing="Ann", seconds=5)["ok"])
        ann.must("pause")
        ann.must("state", session=ann.event("paused")["session"])
        ann.must("resume")
        ann.event("resumed")
        ann.must("replay", pairing="Ann")
        ann.must("score", pairing="Ann", scores=[2, 1])
        ann.must("pairings", round=1)
        wait_for(lambda: ann.ask("finish")["ok"])
        bob.must("log", limit=20)
        ann.must("organise", game="monsters", format="knockout", seeding=swiss["tournament"], top=3)
        ann.must("hold")
        ann.must("start")
        ann.must("standings")
        ann.must("cancel")
