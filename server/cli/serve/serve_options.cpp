#include "server/cli/serve/serve_options.hpp"

#include <thread>

#include "engine/text.hpp"
#include "server/cli/options/option_checks.hpp"
#include "server/cli/serve/settings_sources.hpp"
#include "server/host/nats_url.hpp"

namespace gridhall::cli {
namespace {

/// `--NAME`, which is also the variable GRIDHALL_NAME.
CLI::Option* with_variable(CLI::Option* option) { return option->envname(variable_for(*option)); }

template <typename Value>
CLI::Option* add_setting(CLI::App& command, std::string_view name, Value& value,
                         std::string_view about) {
  return with_variable(command.add_option(fmt::format("--{}", name), value, std::string(about)))
      ->capture_default_str();
}

void add_secrets(CLI::App& command, ServeOptions& options) {
  add_setting(command, "tls-key", options.network.tls_key, "The certificate's PEM key")
      ->check(CLI::ExistingFile);
  add_setting(command, "access-key", options.settings.access_key, "Admit only those who give this");
  add_setting(command, "admin-token", options.settings.admin_token,
              "Take operators' commands from those who give this");
  add_setting(command, "worker-token", options.settings.worker_token,
              "Turn arenas on, and give their work to those who give this");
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
      ->check(between(0.1, 1e6, "SECONDS"))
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
  add_setting(command, "max-page", options.page_size, "The most plays, moves or words in one reply")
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
        ->check(between(period == &settings.grace ? 0.0 : 0.1, 1e9, "SECONDS"))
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

void add_log_settings(CLI::App& command, LogOptions& log) {
  add_setting(command, "log-level", log.level, "The least that is logged")
      ->transform(CLI::IsMember({"debug", "info", "warning", "error", "off"}, CLI::ignore_case));
  add_setting(command, "log-format", log.format, "How each line of the log is written")
      ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case));
}

std::string fault_in_bus_urls(const std::string& urls) {
  try {
    host::read_nats_urls({urls});
    return "";
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

}  // namespace

void add_proxy_settings(CLI::App& command, host::Options& network) {
  const auto trust = [&network](const std::vector<std::string>& listed) {
    for (const std::string& text : listed) {
      const auto range = net::AddressRange::from_text(trim(text));
      if (!range) {
        throw CLI::ValidationError(
            "--trusted-proxy",
            fmt::format("\"{}\" is neither an IP address nor a range such as 10.0.0.0/24",
                        excerpt(text)));
      }
      network.proxies.add(*range);
    }
  };
  with_variable(command.add_option_function<std::vector<std::string>>(
                    "--trusted-proxy", trust,
                    "Addresses and ranges of proxies that may say who their clients are"))
      ->type_name("ADDRESS[/BITS]")
      ->delimiter(',');
  add_setting(command, "proxy-protocol", network.proxy_protocol,
              "The ports on which those proxies send a PROXY header")
      ->transform(CLI::IsMember({"none", "tcp", "http", "both"}, CLI::ignore_case));
}

void add_address_settings(CLI::App& command, host::Options& network) {
  add_setting(command, "bind", network.bind, "The address to listen on; 0.0.0.0 for all");
  add_setting(command, "port", network.port, "The TCP port; 0 picks a free one");
  add_proxy_settings(command, network);
  add_setting(command, "tls-cert", network.tls_certificate,
              "Speak TLS, with this PEM certificate chain; SIGHUP loads it again")
      ->check(CLI::ExistingFile);
}

net::Destination destination_of(const host::Options& network) {
  const std::string& bind = network.bind;
  return {.host = bind == "0.0.0.0" ? "127.0.0.1"
                  : bind == "::"    ? "::1"
                                    : bind,
          .port = std::to_string(network.port),
          .tls = !network.tls_certificate.empty(),
          .pinned = network.tls_certificate,
          .proxies = network.proxies_with_header("tcp")};
}

void ServeOptions::add_to(CLI::App& command) {
  add_setting(command, "config", file, "A TOML file of settings, under flags and variables")
      ->type_name("FILE");
  add_address_settings(command, network);
  add_secrets(command, *this);
  add_http_settings(command, network.http);
  data.add_to(command);
  with_variable(command.add_flag("--memory", memory, "Store nothing"));
  add_setting(command, "store", store, "Keep games in PostgreSQL, at this postgresql:// URL")
      ->type_name("URL")
      ->check(url_of({"postgresql://", "postgres://"}));
  add_setting(command, "bus", network.bus,
              "Share that store with other nodes, over these nats:// URLs")
      ->type_name("URL")
      ->default_str("")
      ->check(fault_in_bus_urls, "");
  add_log_settings(command, log);
  library.add_to(command);
  rules.add_to(command);
  add_limits(command, *this);
}

void ServeOptions::complete(CLI::App& command) {
  constexpr std::size_t shortest_token = 16;
  if (!file.empty()) apply_settings_file(command, file, command);
  if (network.tls_certificate.empty() != network.tls_key.empty()) {
    throw CLI::ValidationError("--tls-cert and --tls-key go together: give both or neither");
  }
  if (network.proxy_protocol != "none" && network.proxies.empty())
    throw CLI::ValidationError("--proxy-protocol needs --trusted-proxy, to say who may use it");
  for (const auto& [flag, token] : {std::pair("--admin-token", settings.admin_token),
                                    std::pair("--worker-token", settings.worker_token)}) {
    if (token.empty() || token.size() >= shortest_token) continue;
    throw CLI::ValidationError(flag,
                               fmt::format("it needs at least {} characters", shortest_token));
  }
  if (!settings.worker_token.empty() && settings.worker_token == settings.admin_token)
    throw CLI::ValidationError("--worker-token", "it must not be the admin token");
  if (memory && !store.empty()) throw CLI::ValidationError("give --memory or --store, not both");
  if (!network.bus.empty() && store.empty()) {
    throw CLI::ValidationError("--bus needs --store, since nodes share a PostgreSQL database");
  }
  if (memory) shorten_history(command, settings);
  settings.durable = !memory;
}

}  // namespace gridhall::cli
