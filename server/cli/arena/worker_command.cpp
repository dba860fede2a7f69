#include <fmt/format.h>

#include "server/cli/arena/worker.hpp"
#include "server/cli/games/games.hpp"
#include "server/cli/games/library_options.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/options/threads_option.hpp"
#include "server/cli/remote/remote.hpp"
#include "server/cli/serve/config_option.hpp"
#include "server/client/interrupt.hpp"

namespace gridhall::cli {
namespace {

struct WorkerOptions {
  /// A worker outlasts any outage.
  Remote remote{.retry_seconds = 1e7};
  LibraryOptions library;
  std::string token;
  int threads = usable_cores();
};

void print_job(const Json& job, const std::string& failure) {
  const std::string name =
      fmt::format("arena {}, job {}", text_at(job, "arena"), to_line(job.at("job")));
  if (!failure.empty()) return complain(fmt::format("{} failed: {}", name, failure));
  const std::size_t games = job.at("games");
  print_lines(fmt::format("{}: {}\n", name,
                          games == 0 ? "checked " + text_at(job.at("bots").at(0), "name")
                                     : "played " + counted(games, "game")));
  std::fflush(stdout);
}

void run_worker(const WorkerOptions& options) {
  sandbox::check_available();
  const Catalogue catalogue = all_games(options.library.load());
  // A worker may well be started before its server.
  options.remote.connect([](const std::string& cause) { complain(cause + "; trying again"); });
  client::catch_interrupts();
  Worker worker(catalogue, {.connect = [&] { return options.remote.connect(); },
                            .token = options.token,
                            .threads = options.threads,
                            .on_job = print_job});
  print_lines(fmt::format("Working for {} on {}.\n", options.remote.address,
                          counted(options.threads, "thread")));
  flush_output();
  for (; !client::is_interrupted(); std::this_thread::sleep_for(client::longest_wait))
    worker.check();
  worker.stop();
}

}  // namespace

void add_worker(CLI::App& app) {
  const auto options = std::make_shared<WorkerOptions>();
  CLI::App& command =
      *app.add_subcommand("worker", "Build a server's handed-in bots and play their games");
  options->remote.add_to(command, "--server");
  command.add_option("--worker-token", options->token, "The server's")
      ->envname("GRIDHALL_WORKER_TOKEN")
      ->required();
  add_config_option(command, options->remote);
  add_threads_option(command, options->threads, "How many games at once");
  options->library.add_to(command);
  command.callback([options] { run_worker(*options); });
}

}  // namespace gridhall::cli
