#include "server/client/bot_requests.hpp"

#include <fmt/format.h>

#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "protocol/request/request_reader.hpp"
#include "server/client/program.hpp"

namespace gridhall::client {
namespace {

Envelope envelope_of(const Line& line, const Json& prompt, const Catalogue& catalogue) {
  Envelope envelope;
  try {
    read_request(line, catalogue, envelope);
    // The server refuses another game's command.
    read_for_game(catalogue.game_of(text_at(prompt.at("state"), "game")), catalogue, envelope);
  } catch (const Refusal& refusal) {
    throw BotFault("output", fmt::format("its output \"{}\" is no request: {}. Standard error is "
                                         "the place for notes",
                                         excerpt(line.text), refusal.what()));
  }
  return envelope;
}

/// Whether it would change who or where the program is, or let it out of a game.
bool is_for_gridhall(std::string_view command) {
  constexpr std::array theirs{"create",    "join",   "watch",  "leave",    "quit",    "register",
                              "new_token", "seek",   "unseek", "organise", "enter",   "withdraw",
                              "start",     "cancel", "invite", "accept",   "rematch", "call_off"};
  return std::ranges::count(theirs, command) != 0;
}

/// Through other sessions, a bot could learn what happened in its earlier games.
bool reaches_beyond(const Envelope& envelope, const std::string& session) {
  const Command& command = envelope.entry->command;
  if (command.kind == CommandKind::general) return command.name != "ping" && command.name != "help";
  return envelope.session.value_or(session) != session;
}

}  // namespace

BotRequest::BotRequest(const Line& line, const Json& prompt, const Catalogue& catalogue,
                       bool is_confined) {
  const Envelope envelope = envelope_of(line, prompt, catalogue);
  const std::string& command = envelope.request.command;
  const CommandKind kind = envelope.entry->command.kind;
  const std::string& session = text_at(prompt, "session");
  request = {{"cmd", command}};
  request.update(envelope.request.fields);
  if (!envelope.id.is_null()) request["id"] = envelope.id;
  if (kind != CommandKind::general) request["session"] = envelope.session.value_or(session);
  if (kind == CommandKind::move) {
    request["turn"] = envelope.turn.value_or(int_at(prompt, "turn"));
    if (request["session"] != session || request["turn"] != prompt.at("turn"))
      throw BotFault("illegal",
                     "it sent a move for another turn than the one that it was asked about");
  }
  if (command == "resign") {
    // Why it lost is not for the program to say.
    request.erase("reason");
    request["session"] = session;
  }
  ends_turn =
      command == "resign" || (kind == CommandKind::move && !request.value("dry_run", false));

  const bool is_hello = command == "hello";
  if (!is_hello && !is_for_gridhall(command) && !(is_confined && reaches_beyond(envelope, session)))
    return;
  Json own{{"ok", is_hello}};
  if (!envelope.id.is_null()) own["id"] = envelope.id;
  if (!is_hello)
    own.update(error_reply({error::forbidden, "gridhall finds your games: just answer each turn"}));
  reply = std::move(own);
}

}  // namespace gridhall::client
