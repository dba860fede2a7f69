#include <fmt/format.h>

#include <charconv>
#include <thread>

#include "engine/text.hpp"
#include "protocol/typed_command.hpp"
#include "server/cli/games.hpp"
#include "server/cli/library_options.hpp"
#include "server/cli/match.hpp"
#include "server/cli/output.hpp"
#include "server/cli/progress_bar.hpp"
#include "server/cli/subcommands.hpp"

namespace gridhall::cli {
namespace {

struct MatchOptions {
  LibraryOptions library;
  std::vector<std::string> bots;
  std::string game = "scrabble";
  std::vector<std::string> game_options;
  int games = 100;
  /// Short enough to type again.
  std::string seed = std::to_string(Random(Seed::unguessable()).below(1'000'000'000));
  int threads = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  bool json = false;
};

Seed read_match_seed(std::string_view text) {
  if (const std::optional<Seed> seed = Seed::from_hex(text)) return *seed;
  std::uint64_t number = 0;
  const char* const end = text.data() + text.size();
  if (const auto [stop, failure] = std::from_chars(text.data(), end, number);
      failure != std::errc() || stop != end) {
    throw CLI::ValidationError("--seed", "must be a number from 0 to 2^64-1, or 64 hex digits");
  }
  return Seed::from_number(number);
}

Json read_game_options(const std::vector<std::string>& arguments, const GameType& type) {
  const std::vector<Field> fields = type.options();
  Json options = Json::object();
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos) throw CLI::ValidationError("--option", "must be NAME=VALUE");
    const std::string name = ascii_lower(argument.substr(0, equals));
    options[name] = typed_value(argument.substr(equals + 1), find_field(fields, name));
  }
  check_fields(options, fields, "option");
  // Bots play only in turns.
  if (!type.has_turns(options) && !options.contains("mode")) options["mode"] = "turns";
  if (!type.has_turns(options)) throw CLI::ValidationError("--option", "a match needs mode=turns");
  return options;
}

std::vector<Tally> play_with_progress(const GameType& type, const Match& match, int threads) {
  ProgressBar bar(match.games);
  return play_match(type, match, threads, [&](std::int64_t finished) { bar.show(finished); });
}

void print_match_as_json(const MatchOptions& options, const Match& match,
                         const std::vector<Tally>& tallies) {
  Json players = Json::array();
  for (std::size_t bot = 0; const Tally& tally : tallies) {
    players.push_back({{"name", match.bots[bot++]},
                       {"wins", tally.wins},
                       {"draws", tally.draws},
                       {"losses", tally.losses},
                       {"mean_score", tally.mean_score()}});
  }
  print_json({{"games", match.games}, {"players", players}, {"seed", options.seed}});
}

void print_match(const MatchOptions& options, const Match& match,
                 const std::vector<Tally>& tallies) {
  fmt::print("{} of {}, seed {}\n\n", counted(match.games, "game"), ascii_lower(options.game),
             options.seed);
  const std::size_t width = std::ranges::max(match.bots, {}, &std::string::size).size();
  fmt::print("{:<{}} {:>8} {:>8} {:>8} {:>11}\n", "bot", width, "wins", "draws", "losses",
             "mean score");
  for (std::size_t bot = 0; const Tally& tally : tallies) {
    fmt::print("{:<{}} {:>8} {:>8} {:>8} {:>11.1f}\n", match.bots[bot++], width, tally.wins,
               tally.draws, tally.losses, tally.mean_score());
  }
}

void run_match(const MatchOptions& options) {
  Match match{.games = options.games, .seed = read_match_seed(options.seed)};
  const Catalogue catalogue = all_games(options.library.load());
  const GameType& type = catalogue.game(options.game);
  match.options = read_game_options(options.game_options, type);
  for (const std::string& bot : options.bots) match.bots.push_back(checked_bot(type, bot));

  const std::vector<Tally> tallies = play_with_progress(type, match, options.threads);
  (options.json ? print_match_as_json : print_match)(options, match, tallies);
}

}  // namespace

void add_match(CLI::App& app) {
  const auto options = std::make_shared<MatchOptions>();
  CLI::App& command = *app.add_subcommand("match", "Play built-in bots against each other");
  command.add_option("bots", options->bots, "Two or more, such as greedy classic")
      ->required()
      ->expected(2, 64);
  command.add_option("--game", options->game, "scrabble or monsters")->capture_default_str();
  command.add_option("--option", options->game_options, "An option of the game, such as width=9")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("--games", options->games, "How many, in pairs with the seats swapped")
      ->type_name("N")
      ->capture_default_str()
      ->check(CLI::Range(1, 1'000'000'000));
  command.add_option("--seed", options->seed, "Repeats a match; random if left out");
  command.add_option("--threads", options->threads, "Changes the speed, never the result")
      ->type_name("T")
      ->capture_default_str()
      ->check(CLI::Range(1, 1024));
  command.add_flag("--json", options->json, "One line of JSON");
  options->library.add_to(command);
  command.callback([options] { run_match(*options); });
}

}  // namespace gridhall::cli
