#pragma once

#include "server/cli/games/library_options.hpp"
#include "server/cli/games/rules_files.hpp"
#include "server/cli/options/data_option.hpp"
#include "server/cli/serve/logging.hpp"
#include "server/host/server.hpp"
#include "server/net/dial.hpp"

namespace gridhall::cli {

void add_proxy_settings(CLI::App& command, host::Options& network);
/// The settings that say how a server's TCP port is reached.
void add_address_settings(CLI::App& command, host::Options& network);
/// That port, from the server's own machine.
net::Destination destination_of(const host::Options& network);

/// Every setting of `gridhall serve`. It must outlive the parsing.
struct ServeOptions {
  void add_to(CLI::App& command);
  /// After the parsing: reads the settings file, and checks the settings against each other.
  void complete(CLI::App& command);

  LibraryOptions library;
  RulesFiles rules;
  DataOption data;
  host::Options network;
  Settings settings;
  LogOptions log;
  std::string file;
  /// A PostgreSQL URL, to use in place of the data folder.
  std::string store;
  int page_size = 1000;
  bool memory = false;
};

}  // namespace gridhall::cli
