#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>
#include <thread>

#include "engine/text.hpp"
#include "server/cli/data_option.hpp"
#include "server/cli/games.hpp"
#include "server/cli/library_options.hpp"
#include "server/cli/open_files.hpp"
#include "server/cli/output.hpp"
#include "server/cli/subcommands.hpp"
#include "server/net/server.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/memory_store.hpp"

namespace gridhall::cli {
namespace {

struct ServeOptions {
  LibraryOptions library;
  DataOption data;
  net::Options network;
  Settings settings;
  int page_size = 1000;
  bool memory = false;
};

/// `--NAME`, which is also the variable GRIDHALL_NAME.
CLI::Option* with_variable(CLI::Option* option) {
  std::string variable = "GRIDHALL_" + ascii_upper(option->get_lnames().front());
  std::ranges::replace(variable, '-', '_');
  return option->envname(variable);
}

template <typename Value>
CLI::Option* add_setting(CLI::App& command, std::string_view name, Value& value,
                         std::string_view about) {
  return with_variable(command.add_option(fmt::format("--{}", name), value, std::string(about)))
      ->capture_default_str();
}

void add_network_settings(CLI::App& command, ServeOptions& options) {
  net::Options& network = options.network;
  add_setting(command, "bind", network.bind, "The address to listen on; 0.0.0.0 for all");
  add_setting(command, "port", network.port, "The TCP port; 0 picks a free one");
  add_setting(command, "access-key", options.settings.access_key, "Admit only those who give this");
  CLI::Option* certificate = add_setting(command, "tls-cert", network.tls_certificate,
                                         "Speak TLS, with this PEM certificate chain");
  CLI::Option* key = add_setting(command, "tls-key", network.tls_key, "The certificate's PEM key");
  certificate->check(CLI::ExistingFile)->needs(key);
  key->check(CLI::ExistingFile)->needs(certificate);
}

void add_http_settings(CLI::App& command, web::Options& http) {
  add_setting(command, "http-port", http.port, "The port of the page and WebSocket")
      ->default_str(std::to_string(web::usual_port));
  add_setting(command, "allow-host", http.hosts, "Further names by which browsers reach it")
      ->delimiter(',')
      ->default_str("");
  add_setting(command, "allow-origin", http.origins, "Other sites whose pages may connect")
      ->delimiter(',')
      ->default_str("");
  add_setting(command, "max-http-connections", http.max_connections,
              "The most HTTP connections that are not WebSockets")
      ->check(CLI::Range(1, 1'000'000))
      ->group("Limits");
  add_setting(command, "http-seconds", http.seconds_for_request,
              "how long an HTTP request and its response may take")
      ->check(CLI::Range(0.1, 1e6, "SECONDS"))
      ->group("Deadlines");
}

void add_limits(CLI::App& command, ServeOptions& options) {
  Settings& settings = options.settings;
  const CLI::Range sane(std::int64_t{1}, std::int64_t{1} << 40, "N");
  for (Limit* limit : settings.limits()) {
    add_setting(command, limit->name, limit->value, fmt::format("The most {}", limit->counts))
        ->check(sane)
        ->group("Limits");
  }
  add_setting(command, "max-page", options.page_size, "The most plays or words in one reply")
      ->check(CLI::Range(1, 100'000))
      ->group("Limits");
  settings.bot_threads = static_cast<int>(std::max(2U, std::thread::hardware_concurrency()));
  add_setting(command, "bot-threads", settings.bot_threads, "How many bots think at once")
      ->check(CLI::Range(1, 1024))
      ->group("Limits");
  for (Period* period : settings.periods()) {
    const auto set = [period](double seconds) {
      period->value = std::chrono::ceil<Duration>(std::chrono::duration<double>(seconds));
    };
    with_variable(command.add_option_function<double>(fmt::format("--{}", period->name), set,
                                                      std::string(period->about)))
        ->default_str(std::to_string(period->value.count() / 1000))
        ->check(CLI::Range(period == &settings.grace ? 0.0 : 0.1, 1e9, "SECONDS"))
        ->group("Deadlines");
  }
}

/// Memory is scarcer than disk, so less history is kept unless the operator says otherwise.
void shorten_history(const CLI::App& command, Settings& settings) {
  const auto unset = [&](std::string_view name) {
    return command.count(fmt::format("--{}", name)) == 0;
  };
  if (unset(settings.retention.name)) settings.retention.value = std::chrono::hours(1);
  if (unset(settings.key_window.name)) settings.key_window.value = std::chrono::hours(1);
  if (unset(settings.grid_history.name)) settings.grid_history.value = 10'000;
}

void prepare_process() {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("gridhall"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %l %v");
  // Both should be errors of one write, not the end of the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  allow_many_open_files();
}

void announce_ready(const net::Options& network, const net::Listening& listening) {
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

void run_serve(const CLI::App& command, ServeOptions& options) {
  prepare_process();
  if (options.memory) shorten_history(command, options.settings);
  options.settings.durable = !options.memory;

  const Catalogue catalogue = all_games(options.library.load(), options.page_size);
  const std::unique_ptr<Store> store =
      options.memory ? make_memory_store() : open_data_folder(options.data.folder());
  if (!options.memory) exchange_assets(catalogue, *store);
  net::run_server(options.network, options.settings, catalogue, *store,
                  [&](const net::Listening& listening) {
                    announce_ready(options.network, listening);
                    if (options.memory) return spdlog::info("storing nothing");
                    spdlog::info("storing games in {}", printable(options.data.folder().string()));
                  });
}

}  // namespace

void add_serve(CLI::App& app) {
  const auto options = std::make_shared<ServeOptions>();
  CLI::App& command = *app.add_subcommand("serve", "Host games, over TCP and in a browser");
  add_network_settings(command, *options);
  add_http_settings(command, options->network.http);
  options->data.add_to(command);
  with_variable(command.add_flag("--memory", options->memory, "Store nothing"));
  options->library.add_to(command);
  add_limits(command, *options);
  command.callback([&command, options] { run_serve(command, *options); });
}

}  // namespace gridhall::cli
