#pragma once

#include <functional>
#include <memory>
#include "server/core/runtime/bus.hpp"
#include "server/net/asio.hpp"

namespace gridhall::host {

/// Keeps trying to reach one of the NATS servers at `urls`. `heard` runs on `io`, which must not
/// run once the bus is gone.
std::unique_ptr<Bus> open_nats_bus(net::asio::io_context& io, const std::vector<std::string>& urls,
                                   std::function<void(std::string_view)> heard);

}  // namespace gridhall::host
