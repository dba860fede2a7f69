"""Checks traffic against `gridhall schema`, tightened so that an undescribed member fails too."""

import json

import jsonschema


class Schema:
    def __init__(self, text):
        self.whole = json.loads(text)
        self.seen = set()
        self.validators = {}
        for definition in self.whole["$defs"].values():
            if "properties" in definition:
                definition["additionalProperties"] = False

    def check(self, kind, message):
        if kind not in self.validators:
            self.validators[kind] = jsonschema.Draft202012Validator(
                {"$defs": self.whole["$defs"], "$ref": f"#/$defs/{kind}"})
        self.validators[kind].validate(message)
        self.seen.add(kind)

    def check_exchange(self, request, reply):
        if reply["ok"]:
            self.check(f"request.{request['cmd']}", request)
        self.check(f"reply.{request['cmd']}" if reply["ok"] else "refusal", reply)
