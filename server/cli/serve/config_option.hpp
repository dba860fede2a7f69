#pragma once

#include "server/cli/remote/remote.hpp"

// `--config`, for the subcommands that work on a server or its data. The options that they share
// with `serve`, and that no flag or variable has set, come from that server's settings file.
namespace gridhall::cli {

void add_config_option(CLI::App& command);

/// Without `--server`, the file also says how to reach the server. In any case it and the server's
/// variables say whether to send a PROXY header.
void add_config_option(CLI::App& command, Remote& remote);

/// For a command that works on `--data`. Refuses a file whose server has no data folder.
void add_config_option_for_folder(CLI::App& command);

}  // namespace gridhall::cli
