#include "protocol/text/text_form.hpp"

#include <fmt/format.h>

#include "engine/text.hpp"
#include "protocol/text/arena_text.hpp"
#include "protocol/text/contest_text.hpp"
#include "protocol/text/friend_text.hpp"
#include "protocol/text/help.hpp"
#include "protocol/text/operator_text.hpp"
#include "protocol/text/tournament_text.hpp"

namespace gridhall {
namespace {

constexpr int most_players_shown = 12;

std::string minutes_and_seconds(std::int64_t milliseconds) {
  const std::int64_t seconds = std::abs(milliseconds) / 1000;
  return fmt::format("{}{}:{:02}", milliseconds < 0 ? "-" : "", seconds / 60, seconds % 60);
}

std::string player_line(const Json& state, Seat seat, const GameType& game) {
  const Json& player = state.at("players").at(seat);
  const std::string name = optional_at<std::string>(player, "name").value_or("(open)");
  std::string line =
      fmt::format("{} {}{:{}} {:>4}", state.at("to_move") == seat ? '>' : ' ', name, "",
                  std::max(1, 16 - display_width(name)), int_at(player, "score"));
  if (const auto left = optional_at<std::int64_t>(player, "left_ms")) {
    line += "  " + minutes_and_seconds(*left);
  }
  if (const std::string more = game.tell_player(player); !more.empty()) line += "  " + more;
  if (player.value("out", false)) line += "  (out)";
  return line + (state.at("seat") == seat ? "  (you)\n" : "\n");
}

std::string players_text(const Json& state, const GameType& game) {
  const auto count = static_cast<int>(state.at("players").size());
  std::string text;
  for (Seat seat = 0; seat < count; ++seat) {
    if (seat < most_players_shown || state.at("seat") == seat)
      text += player_line(state, seat, game);
  }
  return count > most_players_shown ? text + fmt::format("  ({} players in all)\n", count) : text;
}

/// From an `ended` event or an ended state.
std::string result_text(const Json& ended) {
  const auto names = ended.at("names").get<std::vector<std::string>>();
  std::vector<std::string> winners;
  for (const Json& seat : ended.at("winners")) winners.push_back(names.at(seat.get<Seat>()));
  std::vector<std::string> scores;
  for (Seat seat = 0; seat < std::ssize(names) && seat < most_players_shown; ++seat) {
    scores.push_back(fmt::format("{} {}", names[seat], ended.at("scores").at(seat).get<int>()));
  }
  std::string reason = text_at(ended, "reason");
  std::ranges::replace(reason, '_', ' ');
  if (const auto fault = optional_at<std::string>(ended, "fault"))
    return fmt::format("The game is cancelled, as its rules failed: {}\n", printable(*fault));
  if (ended.contains("called_off")) return "The game is called off by agreement.\n";
  if (winners.empty()) return fmt::format("The session has ended ({}).\n", reason);
  return fmt::format("Game over ({}): {}. {} {}.\n", reason, fmt::join(scores, ", "),
                     fmt::join(winners, " and "), winners.size() == 1 ? "wins" : "draw");
}

std::string invitation(const Json& state) {
  const auto code = optional_at<std::string>(state, "code");
  return fmt::format("join {}{}", text_at(state, "session"), code ? " " + *code : "");
}

std::string status_text(const Json& state, const GameType& game) {
  if (state.at("status") == "ended") return result_text(state);
  if (const Json* open = member_of(state, "invitation"))
    return state.at("seat").is_null() ? received_invitation_text(*open)
                                      : sent_invitation_text(*open);
  if (state.at("status") == "waiting") {
    return fmt::format("Waiting for players, who can type: {}\n", invitation(state));
  }
  if (state.contains("paused")) return "The game is paused.\n";
  if (state.at("seat").is_null() || state.at("to_move") != state.at("seat")) return "";
  return "Your turn. " + game.advise(state);
}

std::string seated_text(const Json& reply, const Catalogue& catalogue) {
  const Json& state = reply.at("state");
  if (state.contains("invitation") && reply.at("seat").is_null())
    return received_invitation_text(state.at("invitation"));
  std::string text =
      fmt::format("You are {} {} session {}.\n", reply.at("seat").is_null() ? "watching" : "in",
                  text_at(state, "game"), text_at(reply, "session"));
  text += token_text(reply);
  const GameType& game = catalogue.game_of(text_at(state, "game"));
  if (state.at("status") != "playing") return text + status_text(state, game);
  // In turns, the board comes with the prompt.
  if (!state.at("to_move").is_null()) return text;
  return fmt::format("{}Others can type: {}\n{}{}", text, invitation(state),
                     state_text(state, catalogue), game.advise(state));
}

std::string identity_text(const Json& reply) {
  std::string text = fmt::format("You are {}.\n{}", text_at(reply, "name"), token_text(reply));
  for (const auto& [field, label] : {std::pair{"sessions", "Unfinished"}, {"ended", "Ended"}}) {
    const auto ids = reply.value(field, std::vector<std::string>());
    if (!ids.empty()) text += fmt::format("{} sessions: {}\n", label, fmt::join(ids, " "));
  }
  for (const Json& each : reply.value("invitations", Json::array()))
    text += received_invitation_text(each);
  return text;
}

std::string list_text(const Json& reply) {
  std::string text;
  for (const Json& session : reply.at("sessions")) {
    text += fmt::format("{}  {:<9} {:<8} {}\n", text_at(session, "session"),
                        text_at(session, "game"), text_at(session, "status"),
                        fmt::join(session.at("names").get<std::vector<std::string>>(), ", "));
  }
  if (text.empty()) return "No sessions. Start one with create.\n";
  return text + more_text(reply, "after");
}

std::string history_text(const Json& reply, const Catalogue& catalogue) {
  std::string text;
  for (const Json& event : reply.at("events")) text += event_text(event, catalogue);
  return (text.empty() ? "No events.\n" : text) + more_text(reply, "since");
}

std::string accepted_text(const Catalogue::Entry& entry, const Json& reply,
                          const Catalogue& catalogue) {
  const std::string_view command = entry.command.name;
  if (entry.game != nullptr) return entry.game->tell_reply(command, reply).value_or("");
  if (command == "help") return help_text(reply);
  if (command == "create" || command == "join" || command == "invite" || command == "accept" ||
      command == "rematch")
    return seated_text(reply, catalogue);
  if (command == "state" || command == "watch") return state_text(reply.at("state"), catalogue);
  if (command == "list") return list_text(reply);
  if (command == "history") return history_text(reply, catalogue);
  if (command == "hello" || command == "register" || command == "new_token") {
    return identity_text(reply);
  }
  if (command == "export") {
    return reply.contains("text") ? text_at(reply, "text") : to_line(reply.at("record")) + "\n";
  }
  if (reply.value("left", false))
    return fmt::format("You have left {}.\n", text_at(reply, "session"));
  if (auto text = contest_reply_text(command, reply, catalogue)) return *text;
  if (auto text = friend_reply_text(command, reply)) return *text;
  if (auto text = tournament_reply_text(command, reply)) return *text;
  if (auto text = arena_reply_text(command, reply)) return *text;
  if (auto text = operator_reply_text(command, reply)) return *text;
  if (command == "ping") return "pong\n";
  if (command == "quit") return "Goodbye.\n";
  // The event that follows tells what happened.
  return "";
}

std::string withdrawal_text(const Json& event) {
  const std::string& reason = text_at(event, "reason");
  if (reason == "resigned") return text_at(event, "player") + " resigns.\n";
  // The end that follows says why, and nobody has forfeited.
  if (reason == "cancelled") return "";
  if (reason == "timeout") return text_at(event, "player") + " has run out of time.\n";
  return fmt::format("{} forfeits ({}).\n", text_at(event, "player"), reason);
}

}  // namespace

std::string token_text(const Json& reply) {
  const auto token = optional_at<std::string>(reply, "token");
  return token ? fmt::format("To come back as this player, type: hello token={}\n", *token) : "";
}

std::string more_text(const Json& reply, std::string_view field) {
  const auto next = optional_at<std::int64_t>(reply, "next");
  return next ? fmt::format("For more, add {}={}\n", field, *next) : "";
}

std::string reply_text(const Catalogue::Entry* command, const Json& reply,
                       const Catalogue& catalogue) {
  if (const auto error = reply.find("error"); error != reply.end()) {
    return fmt::format("Error: {} ({})\n", printable(text_at(*error, "message")),
                       text_at(*error, "code"));
  }
  if (reply.contains("dry_run") && command->command.kind != CommandKind::move)
    return "That would be accepted.\n";
  return (reply.contains("duplicate") ? "That was already done.\n" : "") +
         accepted_text(*command, reply, catalogue);
}

std::string event_text(const Json& event, const Catalogue& catalogue) {
  const std::string& name = text_at(event, "event");
  if (name == "turn") return state_text(event.at("state"), catalogue);
  if (name == "joined") return text_at(event, "player") + " joins.\n";
  if (name == "left") return text_at(event, "player") + " leaves.\n";
  if (name == "started") return "The game has started.\n";
  if (name == "passed") return text_at(event, "player") + " passes.\n";
  if (name == "resigned") return withdrawal_text(event);
  if (name == "ended") return result_text(event);
  if (name == "paused") return "The game is paused, and its clocks are stopped.\n";
  if (name == "resumed") return "The game goes on.\n";
  if (name == "time_added") {
    return fmt::format("{} gets {} more on the clock.\n", text_at(event, "player"),
                       minutes_and_seconds(event.at("added_ms")));
  }
  if (auto text = friend_event_text(event)) return *text;
  // A game may call an event what a tournament does, but only a session's have a `seq`.
  if (!event.contains("seq")) {
    if (auto text = contest_event_text(event)) return *text;
    if (auto text = tournament_event_text(event)) return *text;
  }
  const auto label = optional_at<std::string>(event, "game");
  for (const auto& game : catalogue.games()) {
    if (label ? game->name() != *label : game->traits().labels_events) continue;
    if (auto text = game->tell_event(event)) return *text;
  }
  if (label && catalogue.stand_in() != nullptr) {
    if (auto text = catalogue.stand_in()->tell_event(event)) return *text;
  }
  return event.value("message", name) + "\n";
}

std::string state_text(const Json& state, const Catalogue& catalogue) {
  const GameType& game = catalogue.game_of(text_at(state, "game"));
  return fmt::format("\nSession {}\n{}{}{}", text_at(state, "session"), game.draw(state),
                     players_text(state, game), status_text(state, game));
}

}  // namespace gridhall
