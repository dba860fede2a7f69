#include <fmt/core.h>

#include "engine/text.hpp"
#include "server/cli/options/data_option.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/serve/config_option.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/store/sqlite/data_folder.hpp"

namespace gridhall::cli {
namespace {

struct BackupOptions {
  DataOption data;
  std::string copy;
  bool json = false;
};

void back_up(const BackupOptions& options) {
  back_up_data_folder(options.data.folder(), options.copy);
  if (options.json) return print_json({{"backup", options.copy}});
  fmt::print("Backed up. To restore: gridhall serve --data {}\n", printable(options.copy));
}

}  // namespace

void add_backup(CLI::App& app) {
  const auto options = std::make_shared<BackupOptions>();
  CLI::App& command = *app.add_subcommand("backup", "Copy a server's data, even while it runs");
  command.add_option("folder", options->copy, "Where to make the copy")->required();
  options->data.add_to(command);
  add_config_option_for_folder(command);
  command.add_flag("--json", options->json, "One line of JSON");
  command.callback([options] { back_up(*options); });
}

}  // namespace gridhall::cli
