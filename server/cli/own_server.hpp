#pragma once

#include "server/client/child_process.hpp"

namespace gridhall::cli {

/// `gridhall serve` as a child, which takes its other settings from the environment.
class OwnServer {
 public:
  /// Returns once it listens.
  explicit OwnServer(const std::vector<std::string>& options);

  const std::string& port() const { return port_; }
  pid_t pid() const { return process_.pid(); }

 private:
  client::ChildProcess process_;
  std::string port_;
};

}  // namespace gridhall::cli
