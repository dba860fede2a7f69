"""Runs the built program, named by the variable GRIDHALL, and talks to it over loopback."""

import collections
import json
import os
import pathlib
import re
import shlex
import socket
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.parse

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAM = os.path.abspath(os.environ.get("GRIDHALL", ROOT / "build/gridhall"))
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GRIDHALL")}
PATIENCE = 120
WORKER_TOKEN = "a worker token for tests"
ARENAS_ON = ("--worker-token", WORKER_TOKEN)
FEW_WORDS = "an as at ate eat eh en er fa for ha he in is it no oe of on or qi so tea the to za"
STARTERS = {
    (game, language): shlex.join([runner, str(ROOT / "protocol/clients/bots" / (game + ending))])
    for game in ("scrabble", "monsters", "any_game")
    for language, runner, ending in [("python", sys.executable, ".py"),
                                     ("javascript", "node", ".mjs")]
}


def environment_for(folder, variables=None):
    """With any token that is kept going into `folder`, never into the user's own."""
    return {**ENVIRONMENT, "XDG_STATE_HOME": str(folder or "/nonexistent"), **(variables or {})}


def start(*arguments, cwd=None, variables=None):
    return subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=cwd, text=True,
                            env=environment_for(cwd, variables), stdin=subprocess.DEVNULL,
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def run(*arguments, cwd=None, variables=None, input=""):
    return subprocess.run([PROGRAM, *map(str, arguments)], cwd=cwd, text=True, input=input,
                          env=environment_for(cwd, variables), capture_output=True,
                          timeout=4 * PATIENCE)


def code_in(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)


def wait_for(condition, seconds=PATIENCE, pause=0.01):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never held")
        time.sleep(pause)
    return result


def is_running(pid):
    status = pathlib.Path(f"/proc/{pid}/stat")
    try:
        return status.read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


class Server:
    def __init__(self, folder, arguments, command=(PROGRAM, "serve"), port=0, http_port=0):
        self.command = command
        self.log = pathlib.Path(tempfile.mkdtemp(dir=folder), "log")
        self.arguments = [*map(str, arguments)]
        self.port = port
        self.chosen_http_port = http_port
        self.start()

    def start(self):
        """Starts it, on the port that it had before if it has run before."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port), "--http-port", str(self.chosen_http_port),
                 *self.arguments],
                stdout=subprocess.PIPE, stderr=log, text=True, env=ENVIRONMENT)
        ready = re.match(r"listening on (?:\[::ffff:)?127\.[\d.]+]?:(\d+)$",
                         self.process.stdout.readline())
        if not ready:
            self.kill()
            raise AssertionError(f"the server did not start: {self.log.read_text()}")
        self.port = int(ready[1])
        self.page = self.process.stdout.readline().split()[-1]
        self.http_port = urllib.parse.urlsplit(self.page).port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        """Stops it in order, which is when a sanitizer has its say."""
        if self.process.returncode is not None:
            return
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)
        if self.process.returncode != 0 or "Sanitizer" in self.log.read_text():
            raise AssertionError(f"exit status {self.process.returncode}: {self.log.read_text()}")


def dial(port, source=None):
    """`source` is the loopback address to come from."""
    return socket.create_connection(("127.0.0.1", port), PATIENCE, source and (source, 0))


class Client:
    def __init__(self, port, wrap=lambda plain: plain, source=None):
        self.socket = wrap(dial(port, source))
        self.lines = self.socket.makefile("rb")
        self.events = collections.deque()

    def close(self):
        self.lines.close()
        self.socket.close()

    def read(self):
        line = self.lines.readline()
        if not line.endswith(b"\n"):
            raise ConnectionError("the server closed the connection")
        return json.loads(line)

    def send(self, cmd, **fields):
        self.socket.sendall(json.dumps({"cmd": cmd, **fields}).encode() + b"\n")

    def reply(self):
        while "ok" not in (message := self.read()):
            self.events.append(message)
        return message

    def ask(self, cmd, **fields):
        self.send(cmd, **fields)
        return self.reply()

    def must(self, cmd, **fields):
        reply = self.ask(cmd, **fields)
        if not reply["ok"]:
            raise AssertionError(f"{cmd} {fields} got {reply}")
        return reply

    def event(self, *names):
        while True:
            event = self.events.popleft() if self.events else self.read()
            if event["event"] in names:
                return event

    def history(self, session):
        page = {"next": 0}
        while "next" in page:
            page = self.must("history", session=session, since=page["next"])
            yield from page["events"]


class ServerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.data = self.folder / "data"
        self.words = self.folder / "words.txt"
        self.words.write_text(FEW_WORDS.replace(" ", "\n"))

    def serve(self, *arguments, data=None, all_words=False):
        words = [] if all_words else ["--words", self.words]
        self.server = Server(self.folder, ["--data", data or self.data, *words, *arguments])
        self.addCleanup(self.server.stop)
        return self.server

    def make_certificate(self):
        certificate, key = self.folder / "certificate.pem", self.folder / "key.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj",
                        "/CN=localhost", "-keyout", key, "-out", certificate],
                       check=True, capture_output=True)
        return certificate, key

    def serve_tls(self):
        """Returns the certificate to trust."""
        certificate, key = self.make_certificate()
        self.serve("--tls-cert", certificate, "--tls-key", key)
        return certificate

    def connect(self, **settings):
        client = Client(self.server.port, **settings)
        self.addCleanup(client.close)
        return client
