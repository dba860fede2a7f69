#pragma once

#include <CLI/App.hpp>

#include "server/client/client.hpp"
#include "server/net/dial.hpp"

namespace gridhall::cli {

/// Runs just before a name is claimed for good, and throws if what it is for would be refused.
using Rehearsal = std::function<void()>;

/// Throws if the name is the server's own, or is registered.
void check_is_unclaimed(client::Client& client, const std::string& name);

/// The options that say how to reach a server. It must outlive the parsing.
struct Remote {
  /// `address_option` is the name of the option or argument that takes HOST:PORT.
  void add_to(CLI::App& command, const std::string& address_option);

  /// In place of the usual server. `--tls` and `--tls-trust` still count.
  void aim_at(const net::Destination& server);

  net::Destination destination() const;
  /// With this machine's name in place of "every address".
  std::string address_for_others() const;
  /// See `Client::Options`.
  client::Client connect(std::function<void(const std::string&)> while_awaiting = {}) const;

  /// Signs in as the player whose token is kept for this server under `name`, and returns the
  /// reply. The first time, it makes that player and keeps the token.
  Json sign_in_as_registered(client::Client& client, const std::string& name,
                             const Rehearsal& rehearse = {}) const;
  /// The same for a guest, which has `purpose` only as the label of its token.
  Json sign_in_as_guest(client::Client& client, const std::string& purpose) const;
  /// Throws unless each is ours already, or is free and its token can be kept. It claims none.
  void check_can_register(const std::vector<std::string>& names) const;

  std::string address = "localhost:7070";
  bool tls = false;
  std::string trusted;
  std::string access_key;
  double retry_seconds = 300;
  /// What `aim_at` was given.
  net::Destination configured;
};

/// `--name` and `--token`.
struct Identity {
  void add_to(CLI::App& command);
  /// As the token's player, or else the name's, or else as a guest.
  Json sign_in(const Remote& remote, client::Client& client, const std::string& guest_purpose,
               const Rehearsal& rehearse = {}) const;
  /// The same as a registered player, whose name is remembered for that role on this server. With
  /// no option, it is the one remembered, or else `first_name`.
  void sign_in_lastingly(const Remote& remote, client::Client& client, const std::string& role,
                         const std::string& first_name, const Rehearsal& rehearse) const;
  /// Claims no name. With no option, it takes the first of the roles that has one, or stays nobody.
  void sign_in_if_known(const Remote& remote, client::Client& client,
                        const std::vector<std::string>& roles) const;

  std::string name;
  std::string token;
};

}  // namespace gridhall::cli
