#pragma once

#include <future>
#include <thread>
#include <vector>

#include "server/net/asio.hpp"

namespace gridhall::net {

struct FoundAddresses {
  Error error;
  std::vector<asio::ip::tcp::endpoint> addresses;
};

/// Runs on a thread that nobody waits for. A lookup cannot be cancelled, so one that stalled in
/// Asio's `async_resolve` would hold up all others, and the end of the program.
inline std::future<FoundAddresses> look_up(const std::string& host, const std::string& port) {
  std::packaged_task<FoundAddresses()> task([host, port] {
    asio::io_context io;
    FoundAddresses found;
    for (const auto& entry : asio::ip::tcp::resolver(io).resolve(host, port, found.error))
      found.addresses.push_back(entry.endpoint());
    return found;
  });
  std::future<FoundAddresses> answer = task.get_future();
  std::thread(std::move(task)).detach();
  return answer;
}

}  // namespace gridhall::net
