#include "server/cli/own_server.hpp"

#include <filesystem>

namespace gridhall::cli {
namespace {

std::vector<std::string> serve_arguments(std::vector<std::string> options) {
  options.insert(options.begin(), {std::filesystem::read_symlink("/proc/self/exe"), "serve"});
  return options;
}

}  // namespace

OwnServer::OwnServer(const std::vector<std::string>& options)
    : process_(serve_arguments(options), client::ChildProcess::Errors::shown) {
  const auto ready = process_.read_line(std::chrono::steady_clock::now() + std::chrono::minutes(2));
  if (!ready) throw std::runtime_error("the server did not start");
  port_ = ready->text.substr(ready->text.rfind(':') + 1);
}

}  // namespace gridhall::cli
