#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <ctime>
#include <fstream>

#include "server/cli/bench/callers.hpp"
#include "server/cli/games/games.hpp"
#include "server/cli/games/library_options.hpp"
#include "server/cli/options/option_checks.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/remote/own_server.hpp"
#include "server/cli/remote/remote.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/client/interrupt.hpp"
#include "server/net/open_files.hpp"

namespace gridhall::cli {
namespace {

/// Half of this many connections take more memory than the start-up leaves free.
constexpr int enough_to_weigh = 4000;

struct BenchOptions {
  LibraryOptions library;
  std::string work = "grid";
  std::string server;
  std::string data;
  int connections = 100;
  double seconds = 10;
  bench::GridWork grid;
  int champions = 0;
  bool creating = false;
  bool json = false;
};

/// The first and the last processor that this process may use.
std::pair<int, int> outer_cores() {
  cpu_set_t allowed;
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return {cores.front(), cores.back()};
}

/// Children inherit it.
void keep_to_core(int core) {
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(core, &only);
  sched_setaffinity(0, sizeof only, &only);
}

double resident_kilobytes(pid_t process) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  double kibibytes = 0;
  for (std::string word; status >> word && word != "VmRSS:";) {
  }
  status >> kibibytes;
  return kibibytes * 1.024;
}

double processor_seconds(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

/// Connects the callers numbered from `first` up to `last`, and waits until they are ready.
void add_callers(bench::Fleet& fleet, const BenchOptions& options, const Catalogue& catalogue,
                 const std::string& watched, int first, int last) {
  // Over the length of a game, a crowd is at every stage of one, as on a real server. A few players
  // need only move at different times in the second.
  const bench::Clock::duration starts_spread =
      std::chrono::seconds(options.connections > 100 ? 13 : 1);
  for (int number = first; number < last; ++number) {
    const auto delay = starts_spread * number / options.connections;
    if (options.work == "grid") {
      fleet.add(bench::grid_player(options.grid));
    } else if (options.work == "scrabble") {
      fleet.add(bench::scrabble_player(catalogue.game("scrabble"), "equity", delay));
    } else if (options.work == "watch") {
      fleet.add(bench::watcher_of(watched));
    } else if (options.work == "redis") {
      fleet.add(bench::redis_setter(number, options.grid.in_flight));
    } else if (options.grid.in_flight == 0) {
      fleet.add(bench::connect4_idler());
    } else if (number % 2 == 0) {
      for (auto& player : bench::connect4_pair()) fleet.add(std::move(player));
    }
  }
  fleet.set_up();
}

void add_rivals(bench::Fleet& fleet, const BenchOptions& options, const Catalogue& catalogue) {
  for (int number = 0; number < options.champions; ++number) {
    fleet.add(bench::scrabble_player(catalogue.game("scrabble"), "champion", {}));
  }
  if (options.creating) fleet.add(bench::grid_maker());
  fleet.set_up();
}

Json figures_of(bench::Traffic traffic) {
  std::vector<float>& latencies = traffic.latencies_ms;
  Json figures{{"seconds", traffic.seconds},
               {"replies_per_second", static_cast<double>(latencies.size()) / traffic.seconds},
               {"events_per_second", static_cast<double>(traffic.events) / traffic.seconds}};
  if (traffic.moves > 0)
    figures["moves_per_second"] = static_cast<double>(traffic.moves) / traffic.seconds;
  if (latencies.empty()) return figures;
  for (const auto& [name, percent] : {std::pair{"p50_ms", 50}, {"p99_ms", 99}, {"max_ms", 100}}) {
    const auto at = latencies.begin() + (std::ssize(latencies) - 1) * percent / 100;
    std::nth_element(latencies.begin(), at, latencies.end());
    figures[name] = *at;
  }
  return figures;
}

void run_bench(const BenchOptions& options) {
  if (options.work == "redis" && options.server.empty())
    throw CLI::ValidationError("the work redis needs --server, with the address of your Redis");
  client::catch_interrupts();
  net::allow_many_open_files();
  const Catalogue catalogue = options.work == "scrabble" || options.champions > 0
                                  ? all_games(options.library.load())
                                  : all_games({});
  std::optional<OwnServer> own;
  if (options.server.empty()) {
    const auto [first, last] = outer_cores();
    keep_to_core(first);
    own.emplace(
        std::vector<std::string>{"--bind", "127.0.0.1", "--port", "0", "--http-port", "0",
                                 options.data.empty() ? "--memory" : "--data=" + options.data});
    keep_to_core(last);
  }
  bench::Fleet fleet(Remote{own ? "127.0.0.1:" + own->port() : options.server}.destination());
  std::string watched;
  if (options.work == "watch") {
    fleet.add(bench::grid_player(options.grid, &watched));
    fleet.set_up();
  }
  // The first connections reuse what the start-up freed, so only the later ones show their cost.
  const bool weighing = (options.work == "grid" || options.work == "connect4") &&
                        options.grid.in_flight == 0 && options.connections >= enough_to_weigh;
  const int half = weighing ? options.connections / 2 : 0;
  add_callers(fleet, options, catalogue, watched, 0, half);
  const double memory_at_half = own ? resident_kilobytes(own->pid()) : 0;
  add_callers(fleet, options, catalogue, watched, half, options.connections);
  add_rivals(fleet, options, catalogue);

  const double processor_before = own ? processor_seconds(own->pid()) : 0;
  const double own_processor_before = processor_seconds(getpid());
  bench::Traffic traffic =
      fleet.measure(Duration(static_cast<std::int64_t>(options.seconds * 1000)));
  const auto busy_percent = [&traffic](pid_t process, double before) {
    return 100 * (processor_seconds(process) - before) / traffic.seconds;
  };
  Json costs{{"generator_busy_percent", busy_percent(getpid(), own_processor_before)}};
  if (own) {
    const double memory = resident_kilobytes(own->pid());
    costs["server_busy_percent"] = busy_percent(own->pid(), processor_before);
    costs["server_memory_mb"] = memory / 1000;
    if (weighing)
      costs["kb_per_connection"] = (memory - memory_at_half) / (options.connections - half);
  }
  Json figures = figures_of(std::move(traffic));
  figures.update(costs);
  if (options.json) return print_json(figures);
  for (const auto& [name, value] : figures.items())
    fmt::print("{:<24}{:>12.2f}\n", name, value.get<double>());
}

}  // namespace

void add_bench(CLI::App& app) {
  const auto options = std::make_shared<BenchOptions>();
  CLI::App& command =
      *app.add_subcommand("bench", "Measure a server under load, checking its replies");
  command
      .add_option(
          "work", options->work,
          "A grid for each connection, a Scrabble move a second for each, watchers of one grid, "
          "or Connect Four for each pair; redis sends SET to a Redis --server, for comparison")
      ->capture_default_str()
      ->check(CLI::IsMember({"grid", "scrabble", "watch", "connect4", "redis"}));
  command.add_option("--connections", options->connections)
      ->capture_default_str()
      ->check(CLI::Range(1, 50'000));
  command.add_option("--seconds", options->seconds, "How long to measure")
      ->capture_default_str()
      ->check(between(0.1, 600.0));
  command
      .add_option("--in-flight", options->grid.in_flight,
                  "Requests at once on each grid; 0 only holds a grid or a game open")
      ->capture_default_str()
      ->check(CLI::Range(0, 256));
  command.add_option("--size", options->grid.size, "Each grid's height and width")
      ->capture_default_str()
      ->check(CLI::Range(4, 2048));
  command.add_flag("--full", options->grid.full, "Fill each grid first, but for two spots");
  command
      .add_option("--champions", options->champions,
                  "Meanwhile, play this many games against champion")
      ->check(CLI::Range(0, 5000));
  command.add_flag("--creating", options->creating,
                   "Meanwhile, create the largest grid 20 times a second");
  CLI::Option* data = command
                          .add_option("--data", options->data,
                                      "Have its own server store games here, not in memory")
                          ->type_name("DIR");
  command
      .add_option("--server", options->server,
                  "Load this server of yours, in place of one that it starts on a core of its own")
      ->type_name("HOST:PORT")
      ->excludes(data);
  command.add_flag("--json", options->json, "One line of JSON");
  options->library.add_to(command);
  command.callback([options, &command] {
    // Its own server must have the words that its plays are found with.
    if (command.count("--words") != 0)
      setenv("GRIDHALL_WORDS", command["--words"]->as<std::string>().c_str(), 1);
    run_bench(*options);
  });
}

}  // namespace gridhall::cli
