"""Runs CMake on scratch projects, and installs the build that BUILD_FOLDER names."""

import os
import pathlib
import re
import subprocess
import tempfile
import unittest

from harness import ENVIRONMENT, ROOT, code_in

BUILD = pathlib.Path(os.environ.get("BUILD_FOLDER", ROOT / "build"))
CMAKE = os.environ.get("CMAKE", "cmake")
CPACK = os.environ.get("CPACK", "cpack")
MANUAL = "docs/engine.md"
# The caller's own choices must not steer a scratch project, nor git's hooks a scratch repository.
NEUTRAL = {name: value for name, value in ENVIRONMENT.items()
           if not name.startswith(("CMAKE_", "GIT_", "DESTDIR"))}


def output_of(*command, cwd=None):
    result = subprocess.run([*map(str, command)], cwd=cwd, env=NEUTRAL, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        raise AssertionError(f"{command} failed:\n{result.stdout}")
    return result.stdout


def configure(source, build, *settings):
    """Returns the cache."""
    output_of(CMAKE, "-S", source, "-B", build, "-G", "Ninja", *settings)
    return dict(re.findall(r"^([\w-]+):\w+=(.*)$", (build / "CMakeCache.txt").read_text(), re.M))


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


class ScratchTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.project = self.folder / "project"
        self.build = self.folder / "build"

    def write_example(self, way):
        """Writes the manual's program, and returns its CMakeLists.txt for that way."""
        self.project.mkdir()
        (self.project / "play.cpp").write_text(code_in(MANUAL, "cpp")[0])
        return next(code for code in code_in(MANUAL, "cmake") if way in code)

    def configure_project(self, lists, *settings):
        (self.project / "CMakeLists.txt").write_text(lists)
        return configure(self.project, self.build, *settings)

    def assert_example_plays(self):
        output_of(CMAKE, "--build", self.build, "--parallel", 1)
        self.assertRegex(output_of(self.build / "play"),
                         r"^(\w+ [\w.]+\n){10,}scores: \d{3} \d{3}\n$")
