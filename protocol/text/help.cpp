#include "protocol/text/help.hpp"

#include <fmt/format.h>

#include "protocol/catalogue/options.hpp"
#include "protocol/request/typed_command.hpp"

namespace gridhall {
namespace {

std::string_view name_of_type(FieldType type) {
  // In the order of FieldType.
  constexpr std::array type_names{"string",           "integer",         "number",
                                  "boolean",          "list of strings", "object",
                                  "string or number", "list of integers"};
  return type_names.at(static_cast<std::size_t>(type));
}

Json described(const std::vector<Field>& fields) {
  Json list = Json::array();
  for (const Field& field : fields) {
    list.push_back({{"name", field.name},
                    {"type", name_of_type(field.type)},
                    {"required", field.required},
                    {"about", field.about}});
  }
  return list;
}

Json described(const Catalogue::Entry& entry, const Catalogue& catalogue) {
  return {{"name", entry.command.name},
          {"game", entry.game == nullptr ? Json() : Json(entry.game->name())},
          {"about", entry.command.about},
          {"example", entry.command.example},
          {"json_example", parse_typed(entry.command.example, catalogue, &entry)},
          {"fields", described(entry.all_fields)}};
}

/// Enough to build a form from.
Json described_for_form(const Field& option) {
  Json json{{"name", option.name}, {"type", name_of_type(option.type)}, {"about", option.about}};
  if (option.type == FieldType::integer || option.type == FieldType::number)
    json.update({{"min", option.min}, {"max", option.max}});
  if (!option.choices.empty()) json["choices"] = option.choices;
  return json;
}

Json described(const GameType& game) {
  const GameTraits& traits = game.traits();
  Json json{{"name", game.name()},
            {"title", traits.title},
            {"about", traits.about},
            {"bots", bot_names(game)},
            {"options", described(all_options(game))},
            {"fair_options", Json::parse(traits.fair_options)},
            {"own_options", Json::array()}};
  for (const Field& option : traits.options)
    json["own_options"].push_back(described_for_form(option));
  if (traits.most_seats)
    json["seats"] = {{"min", traits.fewest_seats}, {"max", *traits.most_seats}};
  return json;
}

std::string fields_text(const Json& fields) {
  std::string text;
  for (const Json& field : fields) {
    text += fmt::format("  {:<18} {}{}\n", text_at(field, "name"), text_at(field, "about"),
                        field.at("required") == true ? " (required)" : "");
  }
  return text;
}

std::string commands_text(const Json& commands, const Json& game) {
  std::string text;
  for (const Json& command : commands) {
    if (command.at("game") != game) continue;
    text += fmt::format("  {:<29} {}\n", text_at(command, "example"), text_at(command, "about"));
  }
  return text;
}

std::string command_page(const Json& command) {
  return fmt::format("{}\nTyped:  {}\nJSON:   {}\nFields (typed as name=value):\n{}",
                     text_at(command, "about"), text_at(command, "example"),
                     to_line(command.at("json_example")), fields_text(command.at("fields")));
}

std::string command_pages(const Json& versions) {
  if (versions.size() == 1) return command_page(versions.front());
  // Each page once, with the games that have it.
  std::vector<std::string> pages;
  std::map<std::string, std::vector<std::string>> games;
  for (const Json& version : versions) {
    std::vector<std::string>& sharing = games[command_page(version)];
    if (sharing.empty()) pages.push_back(command_page(version));
    sharing.push_back(text_at(version, "game"));
  }
  for (std::string& page : pages)
    page = fmt::format("In {}: {}", fmt::join(games.at(page), ", "), page);
  return fmt::to_string(fmt::join(pages, "\n"));
}

std::string game_page(const Json& game, const Json& commands) {
  return fmt::format(
      "{0}\nStart:  create {1}\nBots:   {2}\nCommands:\n{3}Options (create {1} name=value):\n{4}",
      text_at(game, "about"), text_at(game, "name"),
      fmt::join(game.at("bots").get<std::vector<std::string>>(), ", "),
      commands_text(commands, game.at("name")), fields_text(game.at("options")));
}

}  // namespace

Json help_reply(const Catalogue& catalogue, const std::optional<std::string>& topic) {
  Json commands = Json::array();
  Json games = Json::array();
  const GameType* only_game = topic ? catalogue.find_game(*topic) : nullptr;
  if (topic && only_game == nullptr) {
    for (const Catalogue::Entry& version : catalogue.command(*topic).each())
      commands.push_back(described(version, catalogue));
  } else {
    for (const auto& game : catalogue.games()) {
      if (!topic || game.get() == only_game) games.push_back(described(*game));
    }
    for (const Catalogue::Entry& entry : catalogue.commands()) {
      for (const Catalogue::Entry& version : entry.each()) {
        if (!topic || version.game == only_game) commands.push_back(described(version, catalogue));
      }
    }
  }
  return {{"topic", or_null(topic)}, {"commands", commands}, {"games", games}};
}

std::string help_text(const Json& reply) {
  const Json& commands = reply.at("commands");
  const Json& games = reply.at("games");
  if (!reply.at("topic").is_null()) {
    return games.empty() ? command_pages(commands) : game_page(games.at(0), commands);
  }
  std::string text = "Sessions, players and contests\n" + commands_text(commands, nullptr);
  for (const Json& game : games) {
    text += fmt::format("\nIn {0} (start with: create {0})\n{1}", text_at(game, "name"),
                        commands_text(commands, game.at("name")));
  }
  return text + "\nhelp COMMAND lists a command's fields; help GAME gives its options and bots.\n";
}

std::string welcome_message(const Catalogue& catalogue, bool closed) {
  if (closed) return "Welcome to Gridhall. Type hello NAME access_key=KEY to enter, or type help.";
  constexpr std::size_t most_games_named = 3;
  std::vector<std::string_view> names = catalogue.listed(&GameTraits::name);
  names.resize(std::min(names.size(), most_games_named));
  return fmt::format("Welcome to Gridhall. Type create {} to play, or type help.",
                     fmt::join(names, " or create "));
}

}  // namespace gridhall
