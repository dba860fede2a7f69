#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/leaves/leaves_file.hpp"
#include "engine/scrabble/leaves/training.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/scrabble/tactician/training.hpp"
#include "engine/text.hpp"
#include "server/cli/games/library_options.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/options/threads_option.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/cli/terminal/progress_bar.hpp"

namespace gridhall::cli {
namespace {

struct TrainOptions {
  LibraryOptions library;
  std::string file;
  std::vector<std::string> game_options;
  std::string bot = "equity";
  std::optional<int> games;
  std::optional<int> generations;
  int seed = 1;
  int threads = usable_cores();
  bool json = false;
};

/// Only the options that change what a move is worth.
scrabble::Settings read_training_settings(const std::vector<std::string>& arguments) {
  scrabble::Settings settings;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos) throw CLI::ValidationError("--option", "must be NAME=VALUE");
    const std::string name = ascii_lower(argument.substr(0, equals));
    const std::string value = argument.substr(equals + 1);
    if (name == "lexicon") {
      settings.lexicon = value;
    } else if (name == "tiles") {
      settings.tiles = value;
    } else if (name == "board") {
      settings.board = value;
    } else if (name == "bingo_bonus") {
      constexpr int most = scrabble::Rules::max_bingo_bonus;
      settings.bingo_bonus = scrabble::read_integer(value, 0, most);
      if (!settings.bingo_bonus) scrabble::reject("bingo_bonus must be 0 to {}", most);
    } else {
      throw CLI::ValidationError("--option", "training takes lexicon, tiles, board or bingo_bonus");
    }
  }
  return settings;
}

void write_file(const std::string& path, const std::string& shown, std::string_view text,
                std::ios::openmode mode) {
  std::ofstream file(path, std::ios::binary | mode);
  if (file) (file << text).flush();
  if (!file) {
    scrabble::reject("cannot write {}: {}", printable(shown),
                     std::generic_category().message(errno));
  }
}

/// Through a draft beside it, so that a failure leaves the old table or none. With no text, it only
/// finds out whether it could.
void write_table(const std::string& path, const std::optional<std::string>& text) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::exists(path, ignored)) {
    const bool is_plain = fs::is_regular_file(fs::symlink_status(path));
    const bool in_place = text && !is_plain;
    write_file(path, path, in_place ? *text : "", in_place ? std::ios::trunc : std::ios::app);
    if (!is_plain) return;
  }
  const std::string draft = fmt::format("{}.{}.draft", path, getpid());
  try {
    write_file(draft, path, text.value_or(""), std::ios::trunc);
    text ? fs::rename(draft, path) : void(fs::remove(draft));
  } catch (const std::exception&) {
    fs::remove(draft, ignored);
    throw;
  }
}

void print_leaves(const TrainOptions& options, std::int64_t games, const scrabble::Rules& rules,
                  const scrabble::Leaves& leaves) {
  if (!options.json) {
    fmt::print("Wrote {} after {}. Each tile kept alone is worth:\n\n", printable(options.file),
               counted(games, "game"));
  }
  Json values = Json::object();
  for (const scrabble::Rack& group : leaves.groups()) {
    if (group.size() > 1) break;
    if (rules.tiles->count(*group.begin()) == 0) continue;
    const std::string tile = rules.alphabet().spell_tiles(group);
    const double points = static_cast<double>(leaves.value(group)) / scrabble::one_point;
    values[tile] = points;
    if (!options.json) fmt::print("{} {:>7.2f}\n", padded(tile, 6), points);
  }
  if (options.json) print_json({{"games", games}, {"seed", options.seed}, {"tiles", values}});
}

void train_equity(const TrainOptions& options, const scrabble::Rules& rules) {
  scrabble::Training training{.seed = Seed::from_number(options.seed)};
  if (options.games) training.games = *options.games;
  if (options.generations) training.generations = *options.generations;
  ProgressBar bar(training.total_games());
  const scrabble::Leaves leaves = train_leaves(rules, training, options.threads,
                                               [&](std::int64_t finished) { bar.show(finished); });
  bar.wipe();
  write_table(options.file, write_leaves(leaves, rules.alphabet()));
  print_leaves(options, training.total_games(), rules, leaves);
}

void train_tactician(const TrainOptions& options, const scrabble::Rules& rules) {
  const std::int64_t games = options.games.value_or(scrabble::usual_tactics_games);
  ProgressBar bar(games);
  const scrabble::Tactics tactics =
      train_tactics(rules, games, Seed::from_number(options.seed), options.threads,
                    [&](std::int64_t finished) { bar.show(finished); });
  bar.wipe();
  write_table(options.file, write_tactics(tactics));
  if (options.json) return print_json({{"games", games}, {"seed", options.seed}});
  fmt::print("Wrote {} after {}. Load it with --tactics.\n", printable(options.file),
             counted(games, "game"));
}

void run_training(const TrainOptions& options) {
  const bool for_tactician = options.bot == "tactician";
  if (for_tactician && options.generations) {
    throw CLI::ValidationError("--generations", "is only for equity");
  }
  if (for_tactician && options.games > scrabble::most_tactics_games) {
    throw CLI::ValidationError(
        "--games", fmt::format("is at most {} for tactician", scrabble::most_tactics_games));
  }
  const scrabble::Settings settings = read_training_settings(options.game_options);
  const scrabble::Rules rules = options.library.load().rules(settings);
  if (rules.tiles->total() <= scrabble::min_players * scrabble::rack_size) {
    scrabble::reject("the tile set {} leaves none in the bag, so no leave has a value to learn",
                     rules.tiles.name);
  }
  write_table(options.file, std::nullopt);
  for_tactician ? train_tactician(options, rules) : train_equity(options, rules);
}

}  // namespace

void add_train(CLI::App& app) {
  const auto options = std::make_shared<TrainOptions>();
  CLI::App& command = *app.add_subcommand("train", "Learn a Scrabble bot's tables from self-play");
  command.add_option("file", options->file, "The table to write, for --leaves or --tactics")
      ->required();
  command.add_option("--bot", options->bot, "Leave values for equity, or a model for tactician")
      ->type_name("NAME")
      ->capture_default_str()
      ->transform(CLI::IsMember({"equity", "tactician"}, CLI::ignore_case));
  command.add_option("--option", options->game_options, "lexicon, tiles, board or bingo_bonus")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command
      .add_option("--games", options->games,
                  fmt::format("How many in the last generation ({}; for tactician {}, up to {})",
                              scrabble::Training().games, scrabble::usual_tactics_games,
                              scrabble::most_tactics_games))
      ->type_name("N")
      ->check(CLI::Range(1, 10'000'000));
  command
      .add_option(
          "--generations", options->generations,
          fmt::format("How often equity learns anew ({})", scrabble::Training().generations))
      ->type_name("G")
      ->check(CLI::Range(1, 100));
  command.add_option("--seed", options->seed, "The same seed gives the same table")
      ->capture_default_str()
      ->check(CLI::Range(0, std::numeric_limits<int>::max()));
  add_threads_option(command, options->threads, "Changes the speed, never the result");
  command.add_flag("--json", options->json, "One line of JSON");
  options->library.add_for_training_to(command);
  command.callback([options] { run_training(*options); });
}

}  // namespace gridhall::cli
