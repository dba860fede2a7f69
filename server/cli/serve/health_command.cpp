#include <fmt/format.h>

#include "server/cli/options/subcommands.hpp"
#include "server/cli/serve/serve_options.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/net/dial.hpp"

namespace gridhall::cli {
namespace {

void check_health(const host::Options& network) {
  constexpr std::chrono::seconds patience{4};
  net::Destination destination = destination_of(network);
  destination.any_certificate = true;
  const auto server = net::dial(destination);
  server->send(R"({"cmd":"ping"})");
  while (const std::optional<std::string> line = server->receive(patience)) {
    const Json message = Json::parse(*line, nullptr, false);
    if (message.is_discarded())
      throw std::runtime_error("the answer is not Gridhall's protocol; --port is the TCP port");
    if (message.contains("event")) continue;
    if (!message.contains("ok") || message["ok"] != true)
      throw std::runtime_error("the server answered " + *line);
    return fmt::print("The server answers.\n");
  }
  throw std::runtime_error("the server does not answer");
}

}  // namespace

void add_health(CLI::App& app) {
  const auto options = std::make_shared<ServeOptions>();
  CLI::App& command =
      *app.add_subcommand("health", "Ping the server that serve starts with the same settings");
  options->add_to(command);
  command.callback([&command, options] {
    options->complete(command);
    check_health(options->network);
  });
}

}  // namespace gridhall::cli
