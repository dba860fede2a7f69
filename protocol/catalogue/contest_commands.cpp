#include "protocol/catalogue/contest_commands.hpp"

#include <algorithm>

namespace gridhall {

Field contest_game_field() { return {"game", FieldType::text, "which game", true}; }
Field contest_options_field() {
  return {"options", FieldType::object, "the games' options; see help GAME"};
}
Field table_field() { return {"table", FieldType::integer, "seats in each game (2)", false, 2, 8}; }
Field limit_field(std::string_view about) {
  return {"limit", FieldType::integer, about, false, 1, 200};
}
Field dry_run_field() { return {"dry_run", FieldType::flag, "only check it"}; }
Field offset_field() { return {"offset", FieldType::integer, "the previous page's next"}; }
Field after_field() {
  return {"after", FieldType::integer, "the previous page's next", false, 0, largest_exact_integer};
}

std::vector<Command> contest_commands(Wording& words) {
  using enum FieldType;
  const std::vector<Field> pool =
      joined({{"game", text, words("which game ({})", words.game)}}, words.pool_fields);
  std::vector<std::string_view> pool_words(pool.size());
  std::ranges::transform(pool, pool_words.begin(), &Field::name);
  return {
      {.name = "seek",
       .changes = true,
       .about = "Wait for an opponent who wants the same game.",
       .example = words("seek {} bot={}", words.game, words.bot),
       .fields = {contest_game_field(),
                  contest_options_field(),
                  table_field(),
                  {"bot", text, "a built-in opponent, if nobody else comes"},
                  {"wait_seconds", number, "how long to wait before taking the bot (10)", false, 0,
                   86'400},
                  {"keep", flag, "seek again after each game (false)"},
                  dry_run_field()},
       .positional = {"game"}},
      {.name = "unseek",
       .changes = true,
       .about = "Cancel this connection's seeks.",
       .example = "unseek"},
      {.name = "leaderboard",
       .about = "List the ratings for a game, highest first.",
       .example = words("leaderboard {}", words.game),
       .fields = joined(pool, {limit_field("how many (50)"), offset_field(),
                               contest_options_field(), table_field()}),
       .positional = pool_words},
      {.name = "player",
       .about = "Show a player's ratings and rated games, latest first.",
       .example = words("player bot:{}", words.bot),
       .fields = {{"name", text, "whose (yours)", false, 1},
                  limit_field("how many games (20)"),
                  after_field()},
       .positional = {"name"}},
  };
}

}  // namespace gridhall
