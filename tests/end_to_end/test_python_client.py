import os
import subprocess
import sys

from harness import PATIENCE, ROOT, ServerTest, code_in

PACKAGE = ROOT / "protocol/clients/python"
sys.path.insert(0, str(PACKAGE))
import gridhall  # noqa: E402


class PythonClient(ServerTest):
    def client(self, **settings):
        client = gridhall.Client(port=self.server.port, **settings)
        self.addCleanup(client.close)
        return client

    def test_it_installs_and_the_manuals_example_runs(self):
        port = self.serve().port
        subprocess.run(["cp", "-r", PACKAGE, self.folder / "source"], check=True)
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--no-index",
                        "--no-build-isolation", "--target", self.folder / "installed",
                        self.folder / "source"], check=True, capture_output=True)
        self.assertTrue((self.folder / "installed/gridhall/py.typed").exists())
        output = subprocess.check_output(
            [sys.executable, "-c", code_in("docs/bots.md", "python")[0].replace("7070", str(port))],
            env={**os.environ, "PYTHONPATH": str(self.folder / "installed")}, timeout=PATIENCE)
        self.assertIn(b"bot:greedy", output)

    def test_a_game_goes_on_through_kills_with_each_event_once(self):
        server = self.serve()
        client = self.client()
        client.request("create", game="monsters", options={"mode": "turns", "reserve": 3})
        numbers = []
        for event in client.events():
            numbers += [event["seq"]] if "seq" in event else []
            if event["event"] == "ended":
                break
            if event["event"] == "turn":
                server.kill()
                server.start()
                client.move(event, "place" if event["state"]["players"][0]["reserve"] else "pass")
        self.assertEqual(numbers, list(range(1, event["seq"] + 1)))

    def test_a_watcher_gets_what_it_missed_and_a_seek_is_renewed(self):
        server = self.serve()
        player, watcher = self.client(), self.client()
        watcher.request("watch", session=player.request("create", game="monsters")["session"])
        watcher.request("seek", game="scrabble")
        server.kill()
        server.start()
        player.request("place", name="Adam")
        events = watcher.events()
        self.assertEqual(next(events)["name"], "Adam")
        player.request("seek", game="scrabble")
        self.assertEqual(next(events)["event"], "matched")

    def test_a_game_that_began_and_ended_in_an_outage_is_heard(self):
        server = self.serve()
        entrant, organiser = self.client(), self.client()
        made = organiser.request("organise", game="monsters", bots=["greedy"],
                                 options={"move_seconds": 0.1})
        entrant.request("enter", tournament=made["tournament"])
        server.kill()
        server.start()
        organiser.request("start", tournament=made["tournament"])
        next(event for event in organiser.events() if event["event"] == "tournament_ended")
        ended = next(event for event in entrant.events() if event["event"] == "ended")
        self.assertEqual(ended["reason"], "timeout")

    def test_refusals_and_a_lost_server_are_raised(self):
        server = self.serve()
        client = self.client(retry_seconds=0.2)
        with self.assertRaises(gridhall.Refused) as caught:
            client.request("state")
        self.assertEqual(caught.exception.code, "no_session")
        server.kill()
        self.assertRaises(ConnectionError, client.request, "ping")
