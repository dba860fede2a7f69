#pragma once

#include "engine/refusal.hpp"
#include "protocol/catalogue/catalogue.hpp"
#include "protocol/request/line_splitter.hpp"

namespace gridhall {

/// How a connection's output is written.
enum class Form : std::uint8_t { json, text };

/// A checked request, and the fields around it that say where and how it applies.
struct Envelope {
  const Catalogue::Entry* entry = nullptr;
  Request request;
  /// Null if none was sent.
  Json id;
  /// In lower case.
  std::optional<std::string> session;
  std::optional<std::string> key;
  std::optional<int> turn;
  std::optional<int> used_ms;
  /// While the entry `depends_on_game`, the request has no fields, and this holds what came: the
  /// object, or the typed line.
  std::optional<Json> unread;
};

/// The form that a line switches its connection to, if it does.
std::optional<Form> form_of(std::string_view line, const Catalogue& catalogue);

/// Whether a connection's first line comes from a web browser or another HTTP client.
bool is_http_request(const Line& line);

/// Fills `envelope` or throws a Refusal. The id is filled first, so that a refusal can echo it.
void read_request(const Line& line, const Catalogue& catalogue, Envelope& envelope);

/// Looks the command up in its session's game, and checks the fields that had to wait for that.
/// False if only other games have it.
bool read_for_game(const GameType& game, const Catalogue& catalogue, Envelope& envelope);

/// The same for a request outside any session. False unless some game has it as a lookup.
bool read_as_lookup(const Catalogue& catalogue, Envelope& envelope);

/// For a command that only other games have.
Refusal not_in_game(const Catalogue::Entry& entry, std::string_view session, std::string_view game);

/// A line that `read_request` reads as the same request, for passing it to another node.
std::string written_request(const Envelope& envelope);

/// The reply to a refused request, before its `id` and `session` are added.
Json error_reply(const Refusal& refusal);

}  // namespace gridhall
