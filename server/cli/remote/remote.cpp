#include "server/cli/remote/remote.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <iomanip>

#include "engine/names.hpp"
#include "engine/text.hpp"
#include "server/cli/options/option_checks.hpp"
#include "server/cli/options/user_folder.hpp"
#include "server/cli/terminal/csv.hpp"
#include "server/cli/terminal/output_folder.hpp"

namespace gridhall::cli {
namespace {

namespace fs = std::filesystem;

fs::path token_folder() {
  const fs::path folder = user_folder("XDG_STATE_HOME", ".local/state");
  if (folder.empty())
    throw std::runtime_error("HOME is not set, so there is nowhere to keep a token");
  return folder / "tokens";
}

fs::path token_file(const net::Destination& server, const std::string& label) {
  std::string host = ascii_lower(server.host);
  if (host == "localhost" || host == "0.0.0.0" || host == "::" || host == "::1") host = "127.0.0.1";
  return token_folder() /
         sha256_hex(fmt::format("{} {} {}", host, server.port, label)).substr(0, 32);
}

std::string name_label(const std::string& name) { return "name " + fold_name(name); }

/// The reply to `hello` with the token in the file, if there is one that the server knows.
std::optional<Json> sign_in_with_file(client::Client& client, const fs::path& file) {
  constexpr int longest_token = 100;
  std::string token;
  if (!(std::ifstream(file) >> std::setw(longest_token) >> token)) return std::nullopt;
  Json reply = client.ask({{"cmd", "hello"}, {"token", printable(token)}});
  // A server that has lost its data no longer knows it.
  if (client::error_code(reply) == "bad_token") return std::nullopt;
  if (reply.at("ok") != true) throw std::runtime_error(client::error_message(reply));
  return reply;
}

fs::path role_file(const Remote& remote, const std::string& role) {
  return token_file(remote.destination(), "role " + role);
}

std::string remembered_name(const Remote& remote, const std::string& role) {
  std::string name;
  std::getline(std::ifstream(role_file(remote, role)), name);
  return name;
}

bool is_registered(client::Client& client, const std::string& name) {
  return client.must({{"cmd", "player"}, {"name", name}, {"limit", 1}}).at("registered") == true;
}

Json become_guest(client::Client& client, const fs::path& file) {
  check_can_write_in(file.parent_path());
  fs::create_directories(file.parent_path());
  fs::permissions(file.parent_path(), fs::perms::owner_all);
  Json reply = client.change({{"cmd", "hello"}});
  save_file(file, text_at(reply, "token") + '\n');
  return reply;
}

}  // namespace

void check_is_unclaimed(client::Client& client, const std::string& name) {
  if (const std::string plain = fold_name(name); plain.starts_with("bot:") || plain == "(open)")
    throw std::runtime_error(fmt::format("the name {} is kept for the server's own use", name));
  if (is_registered(client, name))
    throw std::runtime_error(fmt::format("someone else has registered the name {}", name));
}

void Remote::add_to(CLI::App& command, const std::string& address_option) {
  command.add_option(address_option, address, "The server")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command.add_option("--access-key", access_key, "A closed server's key")
      ->envname("GRIDHALL_ACCESS_KEY");
  command.add_flag("--tls", tls, "Speak TLS");
  command.add_option("--tls-trust", trusted, "Speak TLS, and trust this PEM certificate")
      ->check(CLI::ExistingFile);
  command
      .add_option("--retry-seconds", retry_seconds,
                  "How long to keep trying if the server goes away")
      ->capture_default_str()
      ->check(between(0.0, 1e7));
}

void Remote::aim_at(const net::Destination& server) {
  configured = server;
  const bool is_ipv6 = server.host.find(':') != std::string::npos;
  address = (is_ipv6 ? '[' + server.host + ']' : server.host) + ':' + server.port;
}

net::Destination Remote::destination() const {
  net::Destination server{.host = address,
                          .tls = tls || !trusted.empty() || configured.tls,
                          .trusted = trusted,
                          .pinned = trusted.empty() ? configured.pinned : "",
                          .proxies = configured.proxies};
  if (const std::size_t colon = address.rfind(':');
      colon != std::string::npos && !address.ends_with(']')) {
    server.host = address.substr(0, colon);
    server.port = address.substr(colon + 1);
  }
  if (server.host.starts_with('[') && server.host.ends_with(']'))
    server.host = server.host.substr(1, server.host.size() - 2);
  if (server.host.empty() || !CLI::Range(0, 65'535)(server.port).empty()) {
    throw CLI::ValidationError(
        fmt::format("the server \"{}\" must be HOST:PORT", excerpt(address)));
  }
  return server;
}

std::string Remote::address_for_others() const {
  const net::Destination server = destination();
  std::array<char, 256> name{};
  if ((server.host != "0.0.0.0" && server.host != "::") ||
      gethostname(name.data(), name.size() - 1) != 0)
    return address;
  return fmt::format("{}:{}", name.data(), server.port);
}

client::Client Remote::connect(std::function<void(const std::string&)> while_awaiting) const {
  return {[server = destination()] { return net::dial(server); },
          {access_key, Duration(static_cast<std::int64_t>(retry_seconds * 1000)),
           std::move(while_awaiting)}};
}

Json Remote::sign_in_as_registered(client::Client& client, const std::string& name,
                                   const Rehearsal& rehearse) const {
  check_name(name);
  const fs::path file = token_file(destination(), name_label(name));
  const std::optional<Json> known = sign_in_with_file(client, file);
  if (known && known->at("registered") == true) return *known;
  if (rehearse) rehearse();
  // The player starts as a guest, so that its token is safe before the name depends on it.
  if (!known) become_guest(client, file);
  return client.change({{"cmd", "register"}, {"name", name}});
}

Json Remote::sign_in_as_guest(client::Client& client, const std::string& purpose) const {
  const fs::path file = token_file(destination(), "guest " + purpose);
  const std::optional<Json> known = sign_in_with_file(client, file);
  return known ? *known : become_guest(client, file);
}

void Remote::check_can_register(const std::vector<std::string>& names) const {
  client::Client client = connect();
  bool any_new = false;
  for (const std::string& name : names) {
    if (is_registered(client, name)) {
      const auto known = sign_in_with_file(client, token_file(destination(), name_label(name)));
      if (known && known->at("registered") == true) continue;
    }
    check_is_unclaimed(client, name);
    if (!std::exchange(any_new, true)) check_can_write_in(token_folder());
  }
  // Or the last of them would count as connected for a moment longer.
  client.must({{"cmd", "quit"}});
}

void Identity::add_to(CLI::App& command) {
  command.add_option("--name", name, "Be this registered player; the first use claims the name");
  command.add_option("--token", token, "Be the player whose token this is")
      ->envname("GRIDHALL_TOKEN");
}

Json Identity::sign_in(const Remote& remote, client::Client& client,
                       const std::string& guest_purpose, const Rehearsal& rehearse) const {
  if (!token.empty()) return client.must({{"cmd", "hello"}, {"token", trim(token)}});
  return name.empty() ? remote.sign_in_as_guest(client, guest_purpose)
                      : remote.sign_in_as_registered(client, name, rehearse);
}

void Identity::sign_in_lastingly(const Remote& remote, client::Client& client,
                                 const std::string& role, const std::string& first_name,
                                 const Rehearsal& rehearse) const {
  if (!token.empty()) return sign_in_if_known(remote, client, {});
  std::string chosen = name.empty() ? remembered_name(remote, role) : name;
  if (chosen.empty()) chosen = first_name;
  remote.sign_in_as_registered(client, chosen, [&] {
    rehearse();
    if (!is_registered(client, chosen)) return;
    throw std::runtime_error(
        fmt::format("someone else has registered the name {}; choose yours with --name", chosen));
  });
  save_file(role_file(remote, role), chosen + '\n');
}

void Identity::sign_in_if_known(const Remote& remote, client::Client& client,
                                const std::vector<std::string>& roles) const {
  const auto sign_in_as = [&](const std::string& known) {
    return sign_in_with_file(client, token_file(remote.destination(), name_label(known)));
  };
  if (!token.empty()) {
    sign_in(remote, client, "");
  } else if (name.empty()) {
    for (const std::string& role : roles) {
      if (sign_in_as(remembered_name(remote, role))) return;
    }
  } else if (!sign_in_as(name)) {
    throw std::runtime_error(
        fmt::format("no token of {} is kept here for this server; give --token", excerpt(name)));
  }
}

}  // namespace gridhall::cli
