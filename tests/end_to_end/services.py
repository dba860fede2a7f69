"""PostgreSQL and NATS from the system's packages, each on a loopback port of its own."""

import glob
import os
import pathlib
import shutil
import signal
import socket
import subprocess
import tempfile

from harness import PATIENCE, ServerTest, wait_for

# Debian keeps both out of an ordinary user's PATH.
SEARCH_PATH = os.pathsep.join(
    [*sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True), "/usr/sbin", os.defpath,
     os.environ.get("PATH", "")])


def program(name):
    path = shutil.which(name, path=SEARCH_PATH)
    if not path:
        raise FileNotFoundError(f"{name} is not installed; ./run test installs it")
    return path


def free_port():
    """One below the range that the system picks from, so that it is free again after a restart."""
    for port in range(20000 + os.getpid() % 1000 * 10, 32000):
        if port not in free_port.given:
            with socket.socket() as probe:
                try:
                    probe.bind(("127.0.0.1", port))
                except OSError:
                    continue
            free_port.given.add(port)
            return port
    raise OSError("no port is free")


free_port.given = set()


class Service:
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="gridhall-"))
        self.log = self.folder / "log"
        self.port = free_port()
        self.process = None

    def launch(self, command, ready, **settings):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **settings)
        wait_for(lambda: ready in self.log.read_text() or self.process.poll() is not None)
        if self.process.poll() is not None:
            raise AssertionError(f"{command[0]} did not start: {self.log.read_text()}")

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(self.stop_signal)
            self.process.wait(PATIENCE)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    # As a crash: it has to recover from its log at the next start.
    stop_signal = signal.SIGQUIT

    def __init__(self):
        super().__init__()
        self.databases = 0
        # It refuses to run as root.
        self.owner = {"cwd": self.folder}
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            self.owner["user"] = "nobody"
        self.prefix = []
        self.install()
        self.start()

    def tool(self, name, *arguments):
        subprocess.run([program(name), *arguments], check=True, stdout=subprocess.DEVNULL,
                       **self.owner)

    def install(self):
        self.tool("initdb", "--no-sync", "--auth=trust", "--username=gridhall", "--encoding=UTF8",
                  "--locale=C", "data")

    def start(self):
        self.launch([*self.prefix, program("postgres"), "-D", "data", "-h", "127.0.0.1",
                     "-p", str(self.port), "-k", self.folder], "ready to accept", **self.owner)

    def url(self, database):
        return f"postgresql://gridhall@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        self.databases += 1
        self.query(self.url("postgres"), f"CREATE DATABASE test{self.databases}")
        return self.url(f"test{self.databases}")

    def query(self, url, sql):
        return subprocess.run([program("psql"), "-XAtc", sql, url], check=True, text=True,
                              stdout=subprocess.PIPE).stdout.strip()


class Nats(Service):
    def __init__(self, max_payload=1 << 20, settings=""):
        super().__init__()
        self.url = f"nats://127.0.0.1:{self.port}"
        (self.folder / "settings").write_text(
            f"listen: 127.0.0.1:{self.port}\nmax_payload: {max_payload}\n{settings}")
        self.start()

    def start(self):
        self.launch([program("nats-server"), "-c", self.folder / "settings"], "Server is ready")


class DatabaseTest(ServerTest):
    """Each test has an empty database, `store`, of an installation that its class shares."""

    @classmethod
    def setUpClass(cls):
        cls.postgres = Postgres()
        cls.addClassCleanup(cls.postgres.close)

    def setUp(self):
        super().setUp()
        self.store = self.postgres.new_database()
