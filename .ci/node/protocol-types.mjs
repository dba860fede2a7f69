// Turns the output of `gridhall schema` into the namespace `Protocol`, for checking the page.

import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

/** @typedef {import("json-schema-to-typescript").JSONSchema} Schema */

const { $defs } = /** @type {{$defs: Record<string, Schema>}} */ (await json(process.stdin));

/**
 * An object with a member for each message of a kind, so that a type can be looked up by name.
 * @param {string} kind
 */
function byName(kind) {
  const names = Object.keys($defs).flatMap((key) => key.split(`${kind}.`)[1] ?? []);
  const members = names.map((name) => [name, { $ref: `#/$defs/${kind}.${name}` }]);
  return { properties: Object.fromEntries(members), required: names };
}

// The page goes by the definitions in lower case, and the server sends no option as null.
for (const name of Object.keys($defs)) {
  if (/^(request|any_options|options_of_.*)$/.test(name)) delete $defs[name];
}
$defs.options = JSON.parse(JSON.stringify($defs.options), (_, value) =>
  Array.isArray(value) ? value.filter((item) => item !== "null" && item !== null) : value,
);

Object.assign($defs, {
  requests: byName("request"),
  replies: byName("reply"),
  events: byName("event"),
});
// The schema leaves a state's options open, so that a later release can add some.
Object.assign($defs.state.properties ?? {}, { options: { $ref: "#/$defs/options" } });

const types = await compile({ $defs }, "Schema", {
  additionalProperties: false,
  bannerComment: "export as namespace Protocol;",
  ignoreMinAndMaxItems: true,
  unreachableDefinitions: true,
});
process.stdout.write(types);
