#pragma once

#include "server/core/runtime/host.hpp"
#include "server/net/asio.hpp"
#include "server/store/store.hpp"

namespace gridhall::host {

/// Notices a full disk before any commit fails. Small commits can go on for long in the room that
/// the store's files already have, and an idle server makes none.
class DiskWatch {
 public:
  DiskWatch(net::asio::io_context& io, Host& host) : host_(host), timer_(io) { look_later(); }

  std::string_view trouble() const { return full_ ? "The store's disk is full." : ""; }

 private:
  static constexpr std::chrono::seconds between_looks{2};

  void look_later() {
    timer_.expires_after(between_looks);
    timer_.async_wait([this](net::Error error) {
      if (!error) look();
    });
  }

  void look() {
    const auto full = std::make_shared<bool>(full_);
    host_.use_store(
        [full](Store& store) {
          try {
            *full = !store.has_room();
          } catch (const StoreError&) {
            // The next commit fails too, and says why.
          }
        },
        [this, full] {
          if (std::exchange(full_, *full) != *full)
            host_.report(full_ ? "the store's disk is full" : "the store's disk has room again");
          look_later();
        });
  }

  Host& host_;
  net::Timer timer_;
  bool full_ = false;
};

}  // namespace gridhall::host
