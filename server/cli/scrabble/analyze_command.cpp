#include <fmt/format.h>

#include "engine/files.hpp"
#include "engine/refusal.hpp"
#include "engine/scrabble/gcg.hpp"
#include "engine/text.hpp"
#include "protocol/game/bot_choice.hpp"
#include "protocol/scrabble/review.hpp"
#include "protocol/scrabble/text/review_text.hpp"
#include "server/cli/games/library_options.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/options/threads_option.hpp"
#include "server/cli/scrabble/analysis_file.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/cli/terminal/progress_bar.hpp"

namespace gridhall::cli {
namespace {

struct AnalyzeOptions {
  LibraryOptions library;
  std::string file;
  scrabble::Settings settings;
  std::optional<int> top;
  std::optional<int> turn;
  int ms = 500;
  std::optional<int> work;
  int threads = usable_cores();
  bool json = false;
};

/// What one player's moves cost in all.
struct Losses {
  int turns = 0;
  double equity = 0;
  double win = 0;

  void add(const Json& cost) {
    ++turns;
    equity += cost.at("equity").get<double>();
    win += cost.at("win").get<double>();
  }
};

void print_losses(const std::vector<std::string>& names, const std::vector<Losses>& losses) {
  fmt::print("\n");
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    const auto [turns, equity, win] = losses[seat];
    if (turns == 0) continue;
    fmt::print("In {}, {} gave away {:.1f} points of equity and {:.1f}% in winning chances.\n",
               counted(turns, "turn"), excerpt(names[seat]), equity, 100 * win);
  }
}

AnalysisFile load_positions(const AnalyzeOptions& options) {
  const scrabble::Library library = options.library.load();
  try {
    return read_analysis_file(contents_of(options.file == "-" ? "/dev/stdin" : options.file,
                                          scrabble::max_gcg_bytes >> 20),
                              library, options.library.has_only_own_words(), options.settings,
                              options.top, options.turn);
  } catch (const Refusal& refusal) {
    throw Refusal(refusal.code(), fmt::format("{}: {}", options.file, refusal.what()));
  }
}

void analyze_file(const AnalyzeOptions& options) {
  const auto [names, positions] = load_positions(options);
  const Pace pace{.time = Pace::Time(options.work.value_or(options.ms)),
                  .counted = options.work.has_value(),
                  .threads = [&] { return options.threads; }};
  std::vector<Losses> losses(names.size());
  ProgressBar bar(std::ssize(positions));
  for (int done = 0; const Search<Json>& position : positions) {
    bar.show(done);
    Json result{{"done", ++done}, {"positions", positions.size()}};
    result.update(pace.run(position));
    const std::size_t seat = result.at("seat");
    if (!names.empty()) result["player"] = names[seat];
    if (result.contains("cost")) losses[seat].add(result["cost"]);
    bar.wipe();
    options.json ? print_json(result) : print_lines(scrabble::tell_analysis(result));
    flush_output();
  }
  if (!options.json && positions.size() > 1) print_losses(names, losses);
}

}  // namespace

void add_analyze(CLI::App& app) {
  const auto options = std::make_shared<AnalyzeOptions>();
  const CLI::Range any_time(1, static_cast<int>(Pace::longest.count()));
  CLI::App& command =
      *app.add_subcommand("analyze", "Review a Scrabble game, or rank the moves of positions");
  command
      .add_option("file", options->file,
                  "A GCG record, a JSON export or CGP lines; - for standard input")
      ->required();
  command.add_option("--top", options->top, "How many moves to list (10; 3 in a review)")
      ->type_name("N")
      ->check(CLI::Range(1, scrabble::most_moves_listed));
  command.add_option("--turn", options->turn, "Only this turn")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000));
  CLI::Option* time = command.add_option("--ms", options->ms, "The time for each position")
                          ->type_name("N")
                          ->capture_default_str()
                          ->check(any_time);
  command
      .add_option("--work", options->work, "About as much work as --ms N, which repeats exactly")
      ->type_name("N")
      ->check(any_time)
      ->excludes(time);
  add_threads_option(command, options->threads,
                     "For each position. With --work, changes only the speed");
  add_equipment_choice(command, options->settings);
  command.add_flag("--json", options->json, "One line of JSON for each position");
  options->library.add_to(command);
  command.callback([options] { analyze_file(*options); });
}

}  // namespace gridhall::cli
