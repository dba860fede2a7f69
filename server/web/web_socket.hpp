#pragma once

#include "server/web/wire.hpp"

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace gridhall::web {

namespace http = beast::http;
using Request = http::request<http::empty_body>;

/// A WebSocket as a stream of lines, one to a message, so that the core cannot tell it from TCP.
class WebSocket final : public Link, public std::enable_shared_from_this<WebSocket> {
 public:
  explicit WebSocket(std::shared_ptr<Wire> wire) : wire_(std::move(wire)), stream_(*wire_) {}

  /// Answers the request to upgrade, and calls `opened` if that was in order.
  void accept(const Request& request, std::function<void()> opened);
  /// Before any of `Link`'s members.
  void report_to(Events& events, std::uint64_t id);
  void wire_closed();

  void read() override;
  void write(std::string_view bytes) override;
  void close() override;
  void abort() override;

 private:
  void send_next_line();

  template <typename Handler>
  auto while_open(Handler handler);

  std::shared_ptr<Wire> wire_;
  beast::websocket::stream<Wire&, false> stream_;
  Events* events_ = nullptr;
  std::uint64_t id_ = 0;

  std::array<char, 2048> input_{};
  /// Being sent, and left alone until it is done; then what has come since.
  std::string sending_;
  std::size_t sent_ = 0;
  std::string waiting_;
  bool writing_ = false;
  bool close_wanted_ = false;
  bool failed_ = false;
};

}  // namespace gridhall::web
