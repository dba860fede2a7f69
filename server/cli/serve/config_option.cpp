#include "server/cli/serve/config_option.hpp"

#include "server/cli/serve/serve_options.hpp"
#include "server/cli/serve/settings_sources.hpp"

namespace gridhall::cli {
namespace {

/// Gives `command` those of the file's settings that it has options for.
void apply_shared_settings(CLI::App& command, const std::string& path) {
  if (path.empty()) return;
  CLI::App serve;
  ServeOptions options;
  options.add_to(serve);
  apply_settings_file(command, path, serve);
}

/// Reads a few of the server's settings as it does: from its variables, and then from its file.
void read_as_server(CLI::App& settings, const std::string& path) {
  settings.parse(std::vector<std::string>());
  apply_shared_settings(settings, path);
}

/// Whether a server with this `bind` and `port`, which may be empty, could be the one at `named`.
bool may_listen_at(const net::Destination& named, const std::string& bind,
                   const std::string& port) {
  if (!port.empty() && port != "0" && port != named.port) return false;
  const std::optional<net::Address> bound = net::Address::from_text(bind);
  if (!bound || bound->text() == "0.0.0.0" || bound->text() == "::") return true;
  if (named.host == "localhost") return bound->text() == "127.0.0.1" || bound->text() == "::1";
  const std::optional<net::Address> address = net::Address::from_text(named.host);
  return !address || address->text() == bound->text();
}

/// Those who owe a PROXY header to the server that `remote` names. Nobody does if the settings put
/// the server elsewhere: that may be the proxy itself, which would pass the header on as a request.
net::TrustedProxies proxies_for(const Remote& remote, const std::string& path) {
  CLI::App settings;
  host::Options network;
  add_proxy_settings(settings, network);
  // Unchecked, since Kubernetes sets GRIDHALL_PORT to a URL wherever a service has that name.
  std::string bind;
  std::string port;
  settings.add_option("--bind", bind)->envname("GRIDHALL_BIND");
  settings.add_option("--port", port)->envname("GRIDHALL_PORT");
  read_as_server(settings, path);
  return may_listen_at(remote.destination(), bind, port) ? network.proxies_with_header("tcp")
                                                         : net::TrustedProxies();
}

CLI::Option* add_config_with(CLI::App& command,
                             const std::function<void(const std::string&)>& first) {
  // An option's callback runs before required options are missed. With a variable, it also runs
  // for subcommands that were not chosen.
  const auto apply = [&command, first](const std::string& path) {
    if (!command.parsed() || command.count("--help") != 0) return;
    if (first) first(path);
    apply_shared_settings(command, path);
  };
  return command
      .add_option_function<std::string>("--config", apply, "The server's TOML file of settings")
      ->type_name("FILE")
      ->envname("GRIDHALL_CONFIG");
}

}  // namespace

void add_config_option(CLI::App& command) { add_config_with(command, {}); }

void add_config_option(CLI::App& command, Remote& remote) {
  const auto aim = [&command, &remote](const std::string& path) {
    if (path.empty() || command.count("--server") != 0) {
      remote.configured.proxies = proxies_for(remote, path);
      return;
    }
    CLI::App settings;
    host::Options network;
    add_address_settings(settings, network);
    read_as_server(settings, path);
    remote.aim_at(destination_of(network));
  };
  // Variables count with no file too.
  add_config_with(command, aim)->force_callback();
}

void add_config_option_for_folder(CLI::App& command) {
  add_config_with(command, [&command](const std::string& path) {
    if (command.count("--data") != 0) return;
    CLI::App settings;
    std::string store;
    bool memory = false;
    settings.add_option("--store", store)->envname("GRIDHALL_STORE");
    settings.add_flag("--memory", memory)->envname("GRIDHALL_MEMORY");
    read_as_server(settings, path);
    if (store.empty() && !memory) return;
    throw std::runtime_error(path + ": that server has no data folder, as it " +
                             (memory ? "stores nothing" : "uses PostgreSQL, which has pg_dump") +
                             "; --data names a folder");
  });
}

}  // namespace gridhall::cli
