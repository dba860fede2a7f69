"""The soak's processes, and what goes wrong with them."""

import signal
import subprocess
import time

from cluster import await_calm
from harness import (ARENAS_ON, FEW_WORDS, PATIENCE, PROGRAM, WORKER_TOKEN, Server,
                     environment_for)
from services import Nats, Postgres, free_port


class Worker:
    def __init__(self, folder, words, node):
        self.folder = folder
        self.command = [PROGRAM, "worker", "--server", f"127.0.0.1:{node.port}", "--words", words,
                        "--threads", "1"]
        self.start()

    def start(self):
        variables = {"GRIDHALL_WORKER_TOKEN": WORKER_TOKEN}
        with (self.folder / "worker.log").open("a") as log:
            self.process = subprocess.Popen(self.command, stdin=subprocess.DEVNULL, stdout=log,
                                            stderr=log, env=environment_for(self.folder, variables))

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0, "the worker did not stop in order"


def pause(part, seconds):
    part.process.send_signal(signal.SIGSTOP)
    try:
        time.sleep(seconds)
    finally:
        part.process.send_signal(signal.SIGCONT)


def kill(part, seconds):
    part.kill()
    time.sleep(seconds)
    part.start()


def restart(part, seconds):
    part.stop()
    time.sleep(seconds)
    part.start()


def end(program):
    if program.process.poll() is None:
        program.kill()


class Installation:
    def __init__(self, folder, cleanup):
        self.postgres = Postgres()
        cleanup.callback(self.postgres.close)
        self.nats = Nats()
        cleanup.callback(self.nats.close)
        self.store = self.postgres.new_database()
        words = folder / "words.txt"
        words.write_text(FEW_WORDS.replace(" ", "\n"))
        self.nodes = []
        for _ in range(3):
            self.nodes.append(Server(folder, ["--store", self.store, "--bus", self.nats.url,
                                              "--words", words, *ARENAS_ON], port=free_port()))
            cleanup.callback(end, self.nodes[-1])
        self.worker = Worker(folder, words, self.nodes[-1])
        cleanup.callback(end, self.worker)
        self.programs = {**{f"node {number}": node for number, node in enumerate(self.nodes, 1)},
                         "the worker": self.worker}
        self.faults_to_come = []
        self.settle()

    def query(self, sql):
        return self.postgres.query(self.store, sql)

    def settle(self):
        for name, program in self.programs.items():
            assert program.process.poll() is None, f"{name} ended: {program.process.returncode}"
        await_calm(self.nodes, pause=0.5)

    def suffer_a_fault(self, chance, worker_at_risk):
        """Returns what it was, once it is over. Each kind comes once before any comes again."""
        if not self.faults_to_come:
            # The first node is never ended, so that a leak has the whole run to show.
            self.faults_to_come = [
                (pause, "node 1"), (pause, "node 2"), (pause, "node 3"), (kill, "node 2"),
                (kill, "node 3"), (restart, chance.choice(["node 2", "node 3"])),
                (restart, "PostgreSQL"), (restart, "NATS"), (pause, "NATS"),
                *[(kill, "the worker")] * worker_at_risk]
            chance.shuffle(self.faults_to_come)
        fault, name = self.faults_to_come.pop()
        # On both sides of a lease.
        seconds = chance.uniform(0.5, 12)
        fault({**self.programs, "PostgreSQL": self.postgres, "NATS": self.nats}[name], seconds)
        self.settle()
        return f"{fault.__name__} of {name}, for {seconds:.1f} s"

    def stop_in_order(self):
        self.settle()
        for program in reversed(self.programs.values()):
            program.stop()
