"""The schema and the server accept the same requests, for every command that the schema has."""

import json
import random
import re

import jsonschema

from harness import Client, ServerTest, run

# A request's form is checked first. Other refusals are about what the server holds, or about
# fields that do not go together.
MALFORMED = re.compile(r'unknown (field|option) |the (field|option) "\w+" (must be|is missing:)'
                       r'|this reply holds a token')
OF_EVERY_TYPE = [None, True, "", "a", 0, -1, 2.0, 2.5, 2 ** 31, 1e300, [], ["a"], [1], {}]
SEEDS = ["aB" * 32, "a" * 63, "a" * 64 + "\n", -2 ** 63, -2 ** 63 - 1, 2 ** 64 - 1, 2 ** 64, 1e19]


def versions_of(definition):
    return definition.get("anyOf", [definition]) if "type" not in definition else [definition]


def edges_of(field):
    """Values at each bound that the schema states, and just past it."""
    for version in versions_of(field):
        for name in version.get("enum", []):
            yield from [name, name.upper(), name + "\n", name[1:]] if name else []
        for bound in "minimum", "maximum":
            # The bounds of a seed are past the whole numbers that a float tells apart.
            if abs(version.get(bound, 2 ** 63)) < 2 ** 60:
                yield from (kind(version[bound] + step)
                            for step in (-1, 0, 1) for kind in (int, float))
        for size in {version.get(bound, 0) + step for bound in ("minLength", "maxLength")
                     for step in (-1, 0, 1)} if "minLength" in version else []:
            yield from (letter * size for letter in "aé😀")
        for size in {version.get(bound, 0) + step for bound in ("minItems", "maxItems")
                     for step in (-1, 0, 1)} if "items" in version else []:
            yield from ([item] * size for item in ("a", 1))
        for item in edges_of(version["items"]) if "items" in version else []:
            yield [item] * version["minItems"]


class Agreement(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve("--memory", "--max-bot-ms", 1, "--max-player-cells", 10_000)
        self.definitions = json.loads(run("schema").stdout)["$defs"]
        self.games = [name.removeprefix("options_of_") for name in self.definitions
                      if name.startswith("options_of_")]
        self.random = random.Random(1)
        self.validators = {}
        self.verdicts = []

    def validator(self, schema):
        return jsonschema.Draft202012Validator({"$defs": self.definitions, **schema})

    def is_valid(self, request):
        """As the definition `request`, but without trying every other command's branch."""
        name = request["cmd"]
        if name not in self.validators:
            self.validators[name] = [
                self.validator(branch) for branch in self.definitions["request"]["anyOf"]
                if re.search(branch["properties"]["cmd"]["pattern"], name)]
        return any(validator.is_valid(request) for validator in self.validators[name])

    def is_well_formed(self, request, games):
        """Whether it is so to a new player, in one of these games."""
        for game in games:
            client = Client(self.server.port)
            session = game and client.must("create", game=game)["session"]
            if not game:
                client.must("hello")
            # Only a session that exists has a game to check the fields.
            sent = {**request, "session": session} if game and isinstance(
                request.get("session"), str) and 0 < len(request["session"]) < 9 else request
            client.socket.sendall(json.dumps(sent, ensure_ascii=False).encode() + b"\n")
            error = client.reply().get("error", {"message": "", "code": ""})
            client.close()
            unknown = error["code"] == "unknown_command" and "topic" not in request
            if not (unknown or MALFORMED.match(error["message"]) or error["code"] == "wrong_game"):
                return True
        return False

    def check(self, request, games=(None,)):
        valid = self.is_valid(request)
        self.verdicts.append(valid)
        with self.subTest(str(request)[:200]):
            self.assertEqual(valid, self.is_well_formed(request, games))

    def values_for(self, name, field):
        if name == "key":
            # Whether a short one that is not ASCII is long enough is beyond a schema.
            return [None, 1, "", "a" * 15, "a" * 16, "é" * 8, "😀" * 256, "é" * 257]
        values = [*self.random.sample(OF_EVERY_TYPE, 6), None, *edges_of(field),
                  *(SEEDS if name == "seed" else [])]
        return {repr(value): value for value in values}.values()

    def least_request(self, version):
        fields = version["properties"]
        request = {"cmd": fields["cmd"]["const"]}
        for name in version["required"][1:]:
            fits = self.validator(fields[name]).is_valid
            request[name] = next(filter(fits, [*OF_EVERY_TYPE, *edges_of(fields[name])]))
        return {**request, "game": self.games[0]} if "game" in fields else request

    def test_every_field_of_every_command(self):
        for name, definition in self.definitions.items():
            for version in versions_of(definition) if name.startswith("request.") else []:
                games = ["scrabble", "monsters"] if "anyOf" in definition else [None]
                least = self.least_request(version)
                for changed in ({}, {"cmd": least["cmd"].upper()}, {"cmd": least["cmd"] + "\n"},
                                {"unknown": None}):
                    self.check({**least, **changed}, games)
                for field, described in list(version["properties"].items())[1:]:
                    self.check({key: least[key] for key in least if key != field}, games)
                    for value in self.values_for(field, described):
                        self.check({**least, field: value}, games)
        self.assertGreater(min(self.verdicts.count(True), self.verdicts.count(False)), 1000)

    def test_every_option_in_every_game(self):
        for game in self.games:
            for option, described in self.definitions["options"]["properties"].items():
                is_its_own = option in self.definitions[f"options_of_{game}"]["properties"]
                for value in self.values_for(option, described) if is_its_own else [None]:
                    self.check({"cmd": self.random.choice(["create", "seek", "organise"]),
                                "game": self.random.choice([game, game.upper()]),
                                "options": {option: value}})
        self.assertGreater(min(self.verdicts.count(True), self.verdicts.count(False)), 100)

    def test_a_whole_number_means_the_same_with_a_fraction_of_nought(self):
        client = self.connect()
        first = client.must("create", game="scrabble", seed=5, options={"bingo_bonus": 40})
        second = client.must("create", game="scrabble", seed=5.0, options={"bingo_bonus": 4e1})
        for part in "rack", "options":
            self.assertEqual(json.dumps(first["state"][part]), json.dumps(second["state"][part]))
        self.assertEqual(len(client.must("list", limit=1.0)["sessions"]), 1)
        client.must("pass", session=second["session"], turn=1.0)
        self.assertTrue(client.must("pass", session=second["session"], turn=1)["duplicate"])
