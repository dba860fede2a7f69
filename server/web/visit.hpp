#pragma once

#include "server/web/answer.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace gridhall::web {

/// One connection to the HTTP port: requests answered in turn, until one makes it a WebSocket.
class Visit {
 public:
  using Upgraded =
      std::function<void(const std::shared_ptr<WebSocket>&, std::string_view forwarded_for)>;

  Visit(const House& house, std::shared_ptr<Wire> wire, Upgraded upgraded);

  Wire& wire() { return *wire_; }
  void wire_closed();

 private:
  void read_request();
  void read_header();
  void refuse_unreadable(Error error);
  void answer(const Request& request);
  void upgrade(const Request& request);
  void respond(Content content, bool keep_alive);

  const House& house_;
  std::shared_ptr<Wire> wire_;
  Upgraded upgraded_;
  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  http::response<http::string_body> response_;
  std::shared_ptr<WebSocket> socket_;
};

}  // namespace gridhall::web
