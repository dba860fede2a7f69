"""Installations of PostgreSQL that operators come by, and a disk that can really be filled."""

import contextlib
import pathlib
import subprocess
import tempfile
import unittest

from services import Postgres


def with_small_disk(folder, megabytes):
    """A prefix that gives a command a disk of its own at `folder`, with no privilege."""
    # PostgreSQL refuses to be root, even of a namespace.
    script = (f'mount -t tmpfs -o size={megabytes}m,mode=700 none "$0" && '
              'exec unshare --map-user=1000 --map-group=1000 "$@"')
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", script, str(folder)]


needs_namespaces = unittest.skipIf(
    subprocess.run([*with_small_disk(tempfile.gettempdir(), 1), "true"],
                   capture_output=True).returncode != 0, "needs user namespaces")


@contextlib.contextmanager
def filled(process, folder):
    """Takes all that is free of the disk that the process has at `folder`."""
    ballast = pathlib.Path(f"/proc/{process.pid}/root{folder}/ballast")
    # Only the process's own user can make a file there.
    result = subprocess.run(["dd", "if=/dev/zero", f"of={ballast}", "bs=1M", "count=64"], text=True,
                            env={"LC_ALL": "C"}, capture_output=True,
                            user=ballast.parent.stat().st_uid)
    assert "No space left" in result.stderr, result.stderr
    yield
    ballast.unlink()


class SmallPostgres(Postgres):
    """Its tables are on a small disk, and its write-ahead log is not."""

    def install(self):
        super().install()
        self.disk = self.folder / "disk"
        self.disk.mkdir()
        self.prefix = with_small_disk(self.disk, 24)

    def new_database(self):
        self.query(self.url("postgres"), f"CREATE TABLESPACE small LOCATION '{self.disk}'")
        self.query(self.url("postgres"), "CREATE DATABASE small TABLESPACE small")
        return self.url("small")


class AgedPostgres(Postgres):
    """Its transaction ids are above any of a new one's."""

    def install(self):
        super().install()
        self.tool("pg_resetwal", "--epoch=1", "data")


class BaseBackup(Postgres):
    """A copy of another's files."""

    def __init__(self, original, standby=False):
        self.options = ["--dbname", original.url("postgres"), *["--write-recovery-conf"] * standby]
        super().__init__()

    def install(self):
        self.tool("pg_basebackup", "--pgdata=data", "--checkpoint=fast", "--no-sync",
                  "--no-manifest", *self.options)

    def promote(self):
        self.query(self.url("postgres"), "SELECT pg_promote()")
