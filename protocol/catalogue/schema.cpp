#include "protocol/catalogue/schema.hpp"

#include <fmt/format.h>

#include "engine/text.hpp"
#include "protocol/catalogue/field_schema.hpp"
#include "protocol/catalogue/options.hpp"
#include "protocol/catalogue/session_commands.hpp"
#include "protocol/catalogue/session_shapes.hpp"

namespace gridhall {
namespace {

Json object_schema() {
  return {{"type", "object"}, {"properties", Json::object()}, {"required", Json::array()}};
}

/// Widens a schema, which may be null as yet, since games may use one name for different things.
void allow(Json& schema, Json other) {
  if (schema.is_null() || schema == other) {
    schema = std::move(other);
    return;
  }
  if (!schema.contains("anyOf")) schema = {{"anyOf", Json::array({schema})}};
  Json& choices = schema["anyOf"];
  if (std::find(choices.begin(), choices.end(), other) == choices.end())
    choices.push_back(std::move(other));
}

void add_member(Json& schema, std::string_view name, Json type, bool required) {
  allow(schema["properties"][name], std::move(type));
  Json& names = schema["required"];
  if (required && std::find(names.begin(), names.end(), Json(name)) == names.end())
    names.push_back(name);
}

/// Unlike what it sends, what the server takes is closed: an unknown field is refused.
void add_fields(Json& schema, const std::vector<Field>& fields, Spelling spelling) {
  for (const Field& field : fields)
    add_member(schema, field.name, field_schema(field, spelling), field.required);
  schema["additionalProperties"] = false;
}

Json type_schema(std::string_view type) {
  if (type == "any") return Json::object();
  const std::string_view inner = type.substr(1, type.size() - 2);
  if (type.starts_with('[')) return {{"type", "array"}, {"items", type_schema(inner)}};
  if (type.starts_with('{'))
    return {{"type", "object"}, {"additionalProperties", type_schema(inner)}};
  if (const auto choices = split(type, "|"); choices.size() > 1) {
    Json schema;
    for (const std::string_view choice : choices) schema["anyOf"].push_back(type_schema(choice));
    return schema;
  }
  if (std::ranges::count(split("string integer number boolean object null"), type) != 0)
    return {{"type", type}};
  return reference_to(type);
}

void add_members(Json& schema, std::string_view name, const std::vector<MessageShape>& shapes,
                 bool may_require = true) {
  for (const MessageShape& shape : shapes) {
    if (shape.name != name) continue;
    for (const std::string_view member : split(shape.members)) {
      if (member.starts_with('+')) {
        add_members(schema, member.substr(1), shapes, may_require);
        continue;
      }
      const std::size_t colon = member.find(':');
      const bool optional = member[colon - 1] == '?';
      add_member(schema, member.substr(0, optional ? colon - 1 : colon),
                 type_schema(member.substr(colon + 1)), may_require && !optional);
    }
    may_require = false;
  }
}

Json reply_schema(bool ok) {
  Json schema = object_schema();
  add_member(schema, "ok", {{"const", ok}}, true);
  add_member(schema, "id", type_schema("string|number"), false);
  add_member(schema, "session", type_schema("string"), false);
  add_member(schema, ok ? "duplicate" : "error", type_schema(ok ? "boolean" : "error"), !ok);
  return schema;
}

Json request_schema(const Catalogue::Entry& entry, Spelling spelling) {
  const std::string_view name = entry.command.name;
  Json schema = object_schema();
  schema["description"] = entry.command.about;
  add_member(
      schema, "cmd",
      spelling == Spelling::lower_case ? Json{{"const", name}} : names_schema({name}, spelling),
      true);
  add_fields(schema, entry.all_fields, spelling);
  if (always_gives_token(name)) {
    // The server counts bytes, which a schema can do only for ASCII.
    schema["properties"]["key"]["anyOf"] = Json::array(
        {Json{{"minLength", shortest_key_for_token}}, Json{{"pattern", R"([^\x00-\x7f])"}}});
  }
  return schema;
}

std::string options_name(const GameType& game) { return fmt::format("options_of_{}", game.name()); }

/// In any letter case, and with the options of the game that it names.
Json exact_request_schema(const Catalogue::Entry& entry, const Catalogue& catalogue) {
  Json schema = request_schema(entry, Spelling::any_case);
  if (find_field(entry.all_fields, "options") == nullptr) return schema;
  for (const auto& game : catalogue.games()) {
    Json rule;
    rule["if"]["properties"]["game"] = names_schema({game->name()}, Spelling::any_case);
    rule["if"]["required"] = Json::array({"game"});
    rule["then"]["properties"]["options"]["anyOf"] =
        Json::array({reference_to(options_name(*game)), type_schema("null")});
    // Some commands take the options that choose a rating pool as fields.
    for (const auto& other : catalogue.games()) {
      for (const Field& field : other->traits().pool_fields) {
        if (find_field(entry.all_fields, field.name) &&
            !find_field(game->traits().options, field.name))
          rule["then"]["properties"][field.name] = type_schema("null");
      }
    }
    schema["allOf"].push_back(std::move(rule));
  }
  return schema;
}

void define_requests(std::map<std::string, Json>& definitions, const Catalogue& catalogue) {
  for (const Catalogue::Entry& entry : catalogue.commands()) {
    for (const Catalogue::Entry& version : entry.each()) {
      allow(definitions[fmt::format("request.{}", entry.command.name)],
            request_schema(version, Spelling::lower_case));
      allow(definitions["request"], exact_request_schema(version, catalogue));
    }
  }
  definitions["options"] = object_schema();
  for (const auto& game : catalogue.games()) {
    add_fields(definitions["options"], all_options(*game), Spelling::lower_case);
    add_fields(definitions[options_name(*game)] = object_schema(), all_options(*game),
               Spelling::any_case);
    allow(definitions["any_options"], reference_to(options_name(*game)));
  }
}

Json shape_schema(std::string_view name, const std::vector<MessageShape>& shapes) {
  Json schema = name.starts_with("reply.") ? reply_schema(true) : object_schema();
  if (name.starts_with("event."))
    add_member(schema, "event", {{"const", name.substr(name.find('.') + 1)}}, true);
  add_members(schema, name, shapes);
  return schema;
}

}  // namespace

Json protocol_schema(const Catalogue& catalogue) {
  std::map<std::string, Json> definitions{{"refusal", reply_schema(false)}};
  define_requests(definitions, catalogue);
  const std::vector<MessageShape> shared = session_shapes();
  std::vector<MessageShape> all = shared;
  for (const auto& game : catalogue.games()) {
    const std::vector<MessageShape>& own = game->traits().shapes;
    std::vector<MessageShape> in_game = shared;
    in_game.insert(in_game.end(), own.begin(), own.end());
    all.insert(all.end(), own.begin(), own.end());
    for (const MessageShape& shape : own)
      allow(definitions[std::string(shape.name)], shape_schema(shape.name, in_game));
  }
  // One definition of these has every game's members.
  for (const MessageShape& shape : shared)
    definitions[std::string(shape.name)] = shape_schema(shape.name, all);

  Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
              {"title", "The Gridhall protocol"},
              {"description", "Later releases add members to replies and events."}};
  for (const char* kind : {"request", "reply", "refusal", "event"})
    schema["anyOf"].push_back(reference_to(kind));
  for (const auto& [name, definition] : definitions) {
    schema["$defs"][name] = definition;
    if (name.starts_with("reply.") || name.starts_with("event."))
      schema["$defs"][name.substr(0, name.find('.'))]["anyOf"].push_back(reference_to(name));
  }
  return schema;
}

}  // namespace gridhall
