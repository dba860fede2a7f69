"""The engine built on its own: inside another project, or by GRIDHALL_ENGINE_ONLY."""

import json
import re
import shutil

from harness import ROOT
from scratch import CMAKE, ScratchTest, configure, output_of

# The cache entries of Gridhall itself, of finding the engine's dependencies and of fetching.
EXPECTED_ENTRIES = re.compile(
    r"gridhall|^fmt_DIR$|pkg_?config|^prefix_result$|thread|fetchcontent|git", re.I)
CHEAP_BUILD = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=32",
               "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
BYSTANDER = "add_library(bystander OBJECT EXCLUDE_FROM_ALL play.cpp)\n"


class Subproject(ScratchTest):
    def make_repository(self):
        """From the files as they are now, committed or not."""
        repository = self.folder / "repository"
        for layer in ("engine", "protocol", "server"):
            shutil.copytree(ROOT / layer, repository / layer)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        git = ["env", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "git",
               "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for step in ("init --initial-branch=main", "add .", "commit --message=Snapshot"):
            output_of(*git, *step.split(), cwd=repository)
        return repository.as_uri()

    def bystanders_command(self):
        commands = json.loads((self.build / "compile_commands.json").read_text())
        return next(each["command"] for each in commands if "bystander.dir" in each["command"])

    def test_the_fetched_engine_plays_and_leaves_its_parent_alone(self):
        lists = self.write_example("FetchContent")
        alone = lists[:lists.index("include(")] + BYSTANDER
        cache_alone = self.configure_project(alone, *CHEAP_BUILD)
        command_alone = self.bystanders_command()

        lists = lists.replace("file:///path/to/gridhall", self.make_repository())
        cache = self.configure_project(lists + BYSTANDER)
        changed = {name for name, _ in cache.items() ^ cache_alone.items()
                   if not EXPECTED_ENTRIES.search(name)}
        self.assertEqual(changed, {"CMAKE_NUMBER_OF_MAKEFILES"})
        self.assertEqual(self.bystanders_command(), command_alone)

        self.assert_example_plays()
        output_of(CMAKE, "--install", self.build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())

    def test_the_option_configures_only_the_engine(self):
        cache = configure(ROOT, self.build, "-DGRIDHALL_ENGINE_ONLY=ON")
        self.assertEqual([name for name in cache
                          if re.search("boost|cli11|json|lz4|mimalloc|spdlog|sqlite|ssl|toml",
                                       name, re.I)], [])
        targets = output_of(CMAKE, "--build", self.build, "--target", "help")
        self.assertEqual(set(re.findall(r"^(gridhall\w*):", targets, re.M)),
                         {"gridhall_engine", "gridhall_words"})
