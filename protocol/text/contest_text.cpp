#include "protocol/text/contest_text.hpp"

#include <fmt/format.h>

#include "engine/text.hpp"
#include "protocol/text/text_form.hpp"

namespace gridhall {

std::string tally_text(const Json& line) {
  return fmt::format("{}-{}-{}", int_at(line, "wins"), int_at(line, "draws"),
                     int_at(line, "losses"));
}

namespace {

std::string rating_text(const std::string& label, const Json& line) {
  return fmt::format("{} {:>5.0f} ± {:<4.0f} {}\n", padded(label, 26), number_at(line, "rating"),
                     2 * number_at(line, "deviation"), tally_text(line));
}

std::string leaderboard_text(const Json& reply) {
  std::string text =
      fmt::format("{} rating       won-drawn-lost\n", padded(text_at(reply, "pool"), 26));
  const Json& players = reply.at("players");
  for (const Json& line : players) {
    text += rating_text(fmt::format("{:>4} {}", int_at(line, "rank"), text_at(line, "name")), line);
  }
  for (const Json& bot : reply.at("bots")) {
    const auto is_bot = [&](const Json& line) { return line.at("name") == bot.at("name"); };
    if (std::none_of(players.begin(), players.end(), is_bot))
      text += rating_text("     " + text_at(bot, "name"), bot);
  }
  return text + more_text(reply, "offset");
}

std::string player_text(const Json& reply) {
  if (reply.at("ratings").empty()) return text_at(reply, "name") + " has played no rated game.\n";
  std::string text;
  for (const Json& line : reply.at("ratings")) text += rating_text(text_at(line, "pool"), line);
  for (const Json& game : reply.at("games")) {
    text +=
        fmt::format("{}  {:>5.0f} ({:+.0f})  {:.2g} against {}\n", text_at(game, "session"),
                    number_at(game, "rating"), number_at(game, "change"), number_at(game, "points"),
                    fmt::join(game.at("opponents").get<std::vector<std::string>>(), ", "));
  }
  return text + more_text(reply, "after");
}

std::string how_to_be_rated(const Catalogue& catalogue) {
  std::string text = "For rated games, register";
  for (const auto& game : catalogue.games()) {
    const GameTraits& traits = game->traits();
    if (!traits.hints_option.empty())
      text += fmt::format(" and, in {}, add {}=false", traits.title, traits.hints_option);
  }
  return text + ".\n";
}

}  // namespace

std::optional<std::string> contest_reply_text(std::string_view command, const Json& reply,
                                              const Catalogue& catalogue) {
  if (command == "seek") {
    return token_text(reply) + "Seeking an opponent; unseek stops. " +
           (reply.at("rated") == true ? "The game is rated unless you meet a guest.\n"
                                      : how_to_be_rated(catalogue));
  }
  if (command == "unseek") return "You are not seeking.\n";
  if (command == "leaderboard") return leaderboard_text(reply);
  if (command == "player") return player_text(reply);
  return std::nullopt;
}

std::optional<std::string> contest_event_text(const Json& event) {
  const std::string& name = text_at(event, "event");
  if (name == "matched") {
    return fmt::format("You are in {} session {}, which is {}rated.\n", text_at(event, "game"),
                       text_at(event, "session"), event.at("rated") == true ? "" : "not ");
  }
  return std::nullopt;
}

}  // namespace gridhall
