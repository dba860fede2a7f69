#include <fmt/format.h>

#include "engine/text.hpp"
#include "protocol/scrabble/review.hpp"
#include "protocol/scrabble/text/review_text.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/options/threads_option.hpp"
#include "server/cli/scrabble/analysis_file.hpp"
#include "server/cli/terminal/input_lines.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/cli/terminal/progress_bar.hpp"

namespace gridhall::cli {
namespace {

struct AnalyzeOptions : SearchOptions {
  std::optional<int> top;
  int threads = usable_cores();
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

void analyze_file(const AnalyzeOptions& options) {
  const auto [names, positions] =
      read_analysis_file(InputLines(options.file).whole(largest_record_mib), options, options.top);
  Pace pace = options.pace;
  pace.threads = [&] { return options.threads; };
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
  CLI::App& command =
      *app.add_subcommand("analyze", "Review a Scrabble game, or rank the moves of positions");
  options->add_to(command, Pace::Time(500));
  command.add_option("--top", options->top, "How many moves to list (10; 3 in a review)")
      ->type_name("N")
      ->check(CLI::Range(1, scrabble::most_moves_listed));
  add_threads_option(command, options->threads,
                     "For each position. With --work, changes only the speed");
  options->library.add_to(command);
  command.callback([options] { analyze_file(*options); });
}

}  // namespace gridhall::cli
