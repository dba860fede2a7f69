#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "server/cli/options/data_option.hpp"
#include "server/cli/options/option_checks.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/serve/config_option.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/store/postgres/import.hpp"

namespace gridhall::cli {
namespace {

struct MigrateOptions {
  DataOption data;
  std::string store;
  bool json = false;
};

void migrate_store(const MigrateOptions& options) {
  const auto counts = import_data_folder(options.data.folder(), options.store);
  if (options.json) return print_json({{"verified", true}, {"rows", counts}});
  for (const auto& [table, rows] : counts) fmt::print("{:>10}  {}\n", rows, table);
  fmt::print("Copied, and every row verified. To use the copy: gridhall serve --store URL\n");
}

}  // namespace

void add_migrate(CLI::App& app) {
  const auto options = std::make_shared<MigrateOptions>();
  CLI::App& command =
      *app.add_subcommand("migrate", "Copy a stopped server's data into PostgreSQL, and verify it");
  options->data.add_to(command);
  command.add_option("--store", options->store, "The postgresql:// URL of an empty database")
      ->type_name("URL")
      ->envname("GRIDHALL_STORE")
      ->check(url_of({"postgresql://", "postgres://"}))
      ->required();
  add_config_option(command);
  command.add_flag("--json", options->json, "One line of JSON");
  command.callback([options] { migrate_store(*options); });
}

}  // namespace gridhall::cli
