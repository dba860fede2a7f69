#include "server/cli/scrabble/search_options.hpp"

#include "server/cli/options/option_checks.hpp"

namespace gridhall::cli {
namespace {

void add_time_options(CLI::App& command, Pace& pace) {
  using Seconds = std::chrono::duration<double>;
  const auto set_seconds = [&pace](double seconds) {
    pace.time = std::chrono::ceil<Pace::Time>(Seconds(seconds));
  };
  const auto add_in_ms = [&](const char* name, const char* about, bool counted) {
    const auto set = [&pace, counted](int ms) {
      pace.time = Pace::Time(ms);
      pace.counted = counted;
    };
    return command.add_option_function<int>(name, set, about)
        ->type_name("N")
        ->check(CLI::Range(1, static_cast<int>(Pace::longest.count())));
  };
  CLI::Option* seconds =
      command.add_option_function<double>("--time", set_seconds, "The time for each position")
          ->type_name("SECONDS")
          ->default_str(fmt::format("{}", Seconds(pace.time).count()))
          ->check(between(0, 86'400));
  CLI::Option* ms = add_in_ms("--ms", "The same in milliseconds", false)->excludes(seconds);
  add_in_ms("--work", "About as much work as --ms N, which repeats exactly", true)
      ->excludes(seconds)
      ->excludes(ms);
}

}  // namespace

void SearchOptions::add_to(CLI::App& command, Pace::Time usual_time) {
  command.add_option("file", file,
                     "A GCG record, a JSON export or CGP lines; - or none for standard input");
  command.add_option("--turn", turn, "Only this turn, or this line of CGP")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000));
  pace.time = usual_time;
  add_time_options(command, pace);
  add_equipment_choice(command, settings);
  command.add_flag("--json", json, "One line of JSON for each position");
}

}  // namespace gridhall::cli
