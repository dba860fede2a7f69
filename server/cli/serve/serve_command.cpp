
#include <csignal>

#include "engine/text.hpp"
#include "server/cli/games/games.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/serve/serve_options.hpp"
#include "server/cli/serve/settings_sources.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/host/server.hpp"
#include "server/log.hpp"
#include "server/net/open_files.hpp"
#include "server/store/memory/memory_store.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sqlite/data_folder.hpp"

namespace gridhall::cli {
namespace {

void prepare_process() {
  // Both should be errors of one write, not the end of the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Until the server takes it as the sign of a renewed certificate.
  std::signal(SIGHUP, SIG_IGN);
  net::allow_many_open_files();
}

void announce_ready(const host::Options& network, const host::Listening& listening) {
  const auto& [address, port, http_port] = listening;
  const bool is_ipv6 = address.find(':') != std::string::npos;
  const std::string bracketed = is_ipv6 ? "[" + address + "]" : address;
  fmt::print("listening on {}:{}\n", bracketed, port);
  const bool is_local = address == "127.0.0.1" || address == "0.0.0.0" || address == "::";
  const std::string host = is_local ? "localhost" : address;
  fmt::print("In a browser: {}://{}:{}/\n", network.tls_certificate.empty() ? "http" : "https",
             is_local ? host : bracketed, http_port);
  if (network.tls_certificate.empty()) {
    fmt::print("To play: nc {} {}\n", host, port);
  } else {
    fmt::print("To play: openssl s_client -quiet -connect {}:{}\n", host, port);
  }
  flush_output();
}

OpenedStore open_store(const ServeOptions& options) {
  if (options.memory) return {make_memory_store()};
  if (!options.store.empty()) {
    if (options.data.is_given() && has_store(options.data.folder()))
      log_at(LogLevel::warn,
             "the data folder is not used with --store; gridhall migrate copies its games");
    return open_postgres_store(options.store, !options.network.bus.empty());
  }
  return {open_data_folder(options.data.folder()), printable(options.data.folder().string())};
}

void run_serve(const ServeOptions& options) {
  prepare_process();
  const auto warn = [](const std::string& message) {
    log_at(LogLevel::warn, "{}", printable(message));
  };
  const Catalogue catalogue =
      all_games(options.library.load(warn), options.page_size, options.rules.load());
  const OpenedStore opened = open_store(options);
  if (!options.memory) exchange_assets(catalogue, *opened.store);
  host::run_server(options.network, options.settings, catalogue, *opened.store,
                   [&](const host::Listening& listening) {
                     announce_ready(options.network, listening);
                     if (options.memory) return log_at(LogLevel::info, "storing nothing");
                     log_at(LogLevel::info, "storing games in {}", opened.description);
                   });
}

}  // namespace

void add_serve(CLI::App& app) {
  const auto options = std::make_shared<ServeOptions>();
  CLI::App& command = *app.add_subcommand("serve", "Host games, over TCP and in a browser");
  options->add_to(command);
  command.callback([&command, options] {
    options->complete(command);
    start_logging(options->log);
    for (const std::string& warning : misspelt_variables(command))
      log_at(LogLevel::warn, "{}", warning);
    try {
      run_serve(*options);
    } catch (const std::exception& failure) {
      if (options->log.format != "json") throw;
      log_at(LogLevel::critical, "{}", failure.what());
      throw CLI::RuntimeError(EXIT_FAILURE);
    }
  });
}

}  // namespace gridhall::cli
