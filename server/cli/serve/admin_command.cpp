#include "protocol/catalogue/operator_commands.hpp"
#include "protocol/text/operator_text.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/remote/actions.hpp"
#include "server/cli/remote/remote.hpp"
#include "server/cli/serve/config_option.hpp"
#include "server/cli/terminal/output.hpp"

namespace gridhall::cli {
namespace {

struct AdminOptions {
  Remote remote{.retry_seconds = 10};
  std::string token;
  bool json = false;
  Json fields = Json::object();
};

void send_as_operator(const AdminOptions& options, const Command& command) {
  Json request = options.fields;
  request["cmd"] = command.name;
  request["admin_token"] = options.token;
  client::Client server = options.remote.connect();
  const Json reply = command.changes ? server.change(request) : server.must(request);
  options.json ? print_json(reply) : print_lines(operator_reply_text(command.name, reply).value());
}

}  // namespace

void add_admin(CLI::App& app) {
  const auto options = std::make_shared<AdminOptions>();
  CLI::App& admin = *app.add_subcommand("admin", "Send an operator's command to a server");
  options->remote.add_to(admin, "--server");
  admin.add_option("--admin-token", options->token, "The server's")
      ->envname("GRIDHALL_ADMIN_TOKEN")
      ->required();
  add_config_option(admin, options->remote);
  admin.add_flag("--json", options->json, "One line of JSON");
  admin.require_subcommand(1);
  for (const Command& command : operator_commands()) {
    // `admin_reset_token` becomes `reset-token`.
    std::string name(command.name.substr(command.name.find('_') + 1));
    std::ranges::replace(name, '_', '-');
    add_action(admin, name, command, options->fields, "admin_token")
        .fallthrough()
        ->callback([options, command] { send_as_operator(*options, command); });
  }
}

}  // namespace gridhall::cli
