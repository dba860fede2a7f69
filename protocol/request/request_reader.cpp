#include "protocol/request/request_reader.hpp"

#include <fmt/format.h>

#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "protocol/request/request_parser.hpp"
#include "protocol/request/typed_command.hpp"

namespace gridhall {
namespace {

std::string_view first_word(std::string_view line) {
  return line.substr(0, line.find_first_of(" \t"));
}

ParsedRequest parse_object(std::string_view line, const Catalogue& catalogue) {
  try {
    if (ParsedRequest parsed = parse_request(line); parsed.rest.is_object()) return parsed;
  } catch (const Refusal& refusal) {
    if (refusal.code() != error::bad_json || line.starts_with('{')) throw;
    throw Refusal(
        error::bad_json,
        fmt::format("\"{}\" is neither JSON nor a command; the nearest command is "
                    "\"{}\", and help lists them all",
                    excerpt(first_word(line)), catalogue.nearest_command(first_word(line))));
  }
  throw Refusal(error::bad_request,
                R"(a request is an object such as {"cmd":"help"}, or a typed command)");
}

template <typename Value>
std::optional<Value> take_field(Json& fields, std::string_view name) {
  auto value = optional_at<Value>(fields, name);
  if (value) fields.erase(name);
  return value;
}

Json fields_among(const Json& values, const std::vector<Field>& fields) {
  Json found = Json::object();
  for (const Field& field : fields) {
    if (const Json* value = member_of(values, field.name)) found[field.name] = *value;
  }
  return found;
}

void fill_envelope(const Catalogue::Entry& entry, Json& fields, Envelope& envelope) {
  check_fields(fields, entry.all_fields, "field");
  if (!envelope.id.is_null()) fields.erase("id");
  envelope.key = take_field<std::string>(fields, "key");
  if (const auto session = take_field<std::string>(fields, "session")) {
    envelope.session = ascii_lower(*session);
  }
  if (entry.command.kind == CommandKind::move) envelope.turn = take_field<int>(fields, "turn");
  envelope.used_ms = take_field<int>(fields, "used_ms");
  envelope.entry = &entry;
  envelope.request.fields.swap(fields);
}

}  // namespace

std::optional<Form> form_of(std::string_view line, const Catalogue& catalogue) {
  if (line.starts_with('{')) return Form::json;
  if (catalogue.find_command(first_word(line)) != nullptr) return Form::text;
  return std::nullopt;
}

bool is_http_request(const Line& line) {
  const std::vector<std::string_view> words = split(line.text);
  if (words.size() < 2 || words[0].starts_with('{')) return false;
  // A page can pad its URL until the version is cut off.
  return line.too_long ? words[1].starts_with('/')
                       : words.size() == 3 && words[2].starts_with("HTTP/");
}

void read_request(const Line& line, const Catalogue& catalogue, Envelope& envelope) {
  if (line.too_long) {
    throw Refusal(error::too_large,
                  fmt::format("a line may be at most {} KiB long", longest_line / 1024));
  }
  const bool typed = form_of(line.text, catalogue) == Form::text;
  auto [command, fields] = typed ? ParsedRequest{{}, parse_typed(line.text, catalogue)}
                                 : parse_object(line.text, catalogue);
  if (typed) command = take_field<std::string>(fields, "cmd");
  if (const Json* id = member_of(fields, "id"); id && (id->is_string() || id->is_number()))
    envelope.id = *id;
  if (!command) {
    throw Refusal(error::bad_request, R"(the field "cmd" must name a command, such as "help")");
  }
  const Catalogue::Entry& entry = catalogue.command(*command);
  envelope.request.command = entry.command.name;
  envelope.request.typed = typed;
  if (entry.depends_on_game) {
    Json known = fields_among(fields, entry.all_fields);
    envelope.unread.emplace(typed ? Json(line.text) : std::move(fields));
    fields = std::move(known);
  }
  fill_envelope(entry, fields, envelope);
}

bool read_for_game(const GameType& game, const Catalogue& catalogue, Envelope& envelope) {
  if (envelope.entry->game == &game) return true;
  const Catalogue::Entry* version = envelope.entry->in(game);
  if (version == nullptr) return false;
  if (!game.traits().may_pass && version->command.name == "pass")
    throw Refusal(error::illegal_move, fmt::format("a turn of {} cannot be passed", game.name()));
  if (envelope.unread) {
    Json fields = std::move(*envelope.unread);
    envelope.unread.reset();
    if (fields.is_string()) {
      fields = parse_typed(fields.get<std::string>(), catalogue, version);
      fields.erase("cmd");
    }
    fill_envelope(*version, fields, envelope);
  }
  envelope.entry = version;
  return true;
}

bool read_as_lookup(const Catalogue& catalogue, Envelope& envelope) {
  for (const Catalogue::Entry& version : envelope.entry->each()) {
    if (version.command.kind == CommandKind::lookup)
      return read_for_game(*version.game, catalogue, envelope);
  }
  return false;
}

Refusal not_in_game(const Catalogue::Entry& entry, std::string_view session,
                    std::string_view game) {
  std::vector<std::string_view> games;
  for (const Catalogue::Entry& version : entry.each()) games.push_back(version.game->name());
  return {error::wrong_game,
          fmt::format("{} is for {}, and session {} is a game of {}", entry.command.name,
                      fmt::join(games, " or "), session, game)};
}

std::string written_request(const Envelope& envelope) {
  Json request = envelope.unread.value_or(envelope.request.fields);
  if (request.is_string()) return request.get<std::string>();
  request["cmd"] = envelope.request.command;
  if (!envelope.id.is_null()) request["id"] = envelope.id;
  if (envelope.session) request["session"] = *envelope.session;
  if (envelope.key) request["key"] = *envelope.key;
  if (envelope.turn) request["turn"] = *envelope.turn;
  if (envelope.used_ms) request["used_ms"] = *envelope.used_ms;
  return to_line(request);
}

Json error_reply(const Refusal& refusal) {
  Json error{{"code", refusal.code().name}, {"message", refusal.what()}};
  if (const auto wait = refusal.retry_after()) error["retry_after_ms"] = wait->count();
  return {{"error", std::move(error)}};
}

}  // namespace gridhall
