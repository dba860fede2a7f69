#include <fmt/core.h>

#include "engine/text.hpp"
#include "server/cli/options/data_option.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/serve/config_option.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/store/sqlite/data_folder.hpp"

namespace gridhall::cli {
namespace {

struct RecoverOptions {
  DataOption data;
  bool json = false;
};

void recover(const RecoverOptions& options) {
  const std::optional<Salvage> salvage = recover_data_folder(options.data.folder());
  if (!salvage) {
    if (options.json) return print_json({{"recovered", false}, {"commits_lost", 0}});
    return fmt::print(
        "No commit is missing, so nothing was changed. Other damage needs a backup.\n");
  }
  const std::string evidence = printable(salvage->evidence.string());
  if (options.json) {
    return print_json(
        {{"recovered", true}, {"commits_lost", salvage->loss.commits()}, {"evidence", evidence}});
  }
  fmt::print("The store can be served again. Commits lost: {}. Its files as they were are in {}\n",
             salvage->loss.commits(), evidence);
}

}  // namespace

void add_recover(CLI::App& app) {
  const auto options = std::make_shared<RecoverOptions>();
  CLI::App& command =
      *app.add_subcommand("recover", "Go on with what is left of data that has lost commits");
  options->data.add_to(command);
  add_config_option_for_folder(command);
  command.add_flag("--json", options->json, "One line of JSON");
  command.callback([options] { recover(*options); });
}

}  // namespace gridhall::cli
