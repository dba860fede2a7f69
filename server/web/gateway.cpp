#include "server/web/gateway.hpp"

#include <unordered_map>

#include "server/web/visit.hpp"

namespace gridhall::web {
namespace {

class HttpGateway final : public Gateway, private Link::Events {
 public:
  HttpGateway(asio::io_context& io, const Options& options, House house, Admit admit_web_socket)
      : io_(io),
        house_(std::move(house)),
        max_plain_(options.max_connections),
        admit_web_socket_(std::move(admit_web_socket)) {}

  void admit(const Opener& open, std::string address) override {
    // The oldest makes way, so that idle connections cannot shut a newcomer out.
    if (plain_.size() >= max_plain_) drop_oldest();
    const std::uint64_t id = ++last_id_;
    plain_.insert(id);
    visits_.try_emplace(id, house_, std::make_shared<Wire>(io_, open(id, *this)),
                        [this, id, address = std::move(address)](const auto& socket,
                                                                 std::string_view forwarded_for) {
                          if (plain_.erase(id) != 0)
                            hand_on(socket, house_.proxies.client_behind(address, forwarded_for));
                        });
  }

  void stop() override {
    while (!plain_.empty()) drop_oldest();
  }

 private:
  void drop_oldest() {
    wire(*plain_.begin()).abort();
    plain_.erase(plain_.begin());
  }

  void hand_on(const std::shared_ptr<WebSocket>& socket, const std::string& address) {
    const auto open = [&socket](std::uint64_t id, Link::Events& events) {
      socket->report_to(events, id);
      return socket;
    };
    admit_web_socket_(open, address);
  }

  Wire& wire(std::uint64_t id) { return visits_.at(id).wire(); }

  void received(std::uint64_t id, std::string_view bytes) override { wire(id).received(bytes); }
  void input_ended(std::uint64_t id) override { wire(id).input_ended(); }
  void wrote(std::uint64_t id, std::size_t bytes) override { wire(id).wrote(bytes); }

  void closed(std::uint64_t id) override {
    visits_.at(id).wire_closed();
    visits_.erase(id);
    plain_.erase(id);
  }

  asio::io_context& io_;
  House house_;
  std::size_t max_plain_;
  Admit admit_web_socket_;
  std::unordered_map<std::uint64_t, Visit> visits_;
  /// The visits that are not WebSockets, oldest first.
  std::set<std::uint64_t> plain_;
  std::uint64_t last_id_ = 0;
};

}  // namespace

std::unique_ptr<Gateway> make_gateway(asio::io_context& io, const Options& options,
                                      const Site& site, const net::TrustedProxies& proxies,
                                      bool has_tls, Gateway::Admit admit_web_socket) {
  House house{site, Guard(options), proxies, has_tls || !proxies.empty(),
              std::chrono::ceil<std::chrono::milliseconds>(
                  std::chrono::duration<double>(options.seconds_for_request))};
  return std::make_unique<HttpGateway>(io, options, std::move(house), std::move(admit_web_socket));
}

}  // namespace gridhall::web
