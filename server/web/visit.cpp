#include "server/web/visit.hpp"

#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

namespace gridhall::web {
namespace {

/// Roomy, because every program on localhost shares the browser's cookies.
constexpr std::uint32_t longest_header = 16 * 1024;

constexpr std::pair<const char*, const char*> standing_headers[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
    {"X-Frame-Options", "DENY"},
    {"Cache-Control", "no-cache"},
    {"Allow", "GET, HEAD"},
};

std::string_view standard(beast::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Visit::Visit(const House& house, std::shared_ptr<Wire> wire, Upgraded upgraded)
    : house_(house), wire_(std::move(wire)), upgraded_(std::move(upgraded)) {
  read_request();
}

void Visit::wire_closed() {
  wire_->closed();
  if (socket_) socket_->wire_closed();
}

void Visit::read_request() {
  wire_->abort_after(house_.time_for_request);
  auto& parser = parser_.emplace();
  parser.header_limit(longest_header);
  http::async_read(*wire_, buffer_, parser, [this, &parser](Error error, std::size_t /*size*/) {
    error ? refuse_unreadable(error) : answer(parser.get());
  });
}

void Visit::refuse_unreadable(Error error) {
  if (error == http::error::end_of_stream) return wire_->close();
  Request unknown;
  unknown.keep_alive(false);
  if (error == http::error::header_limit) {
    return respond({.status = 431, .body = "The request's header is over 16 KiB.\n"}, unknown);
  }
  respond({.status = 400,
           .body = "This port takes HTTP requests with no body. Lines of JSON and typed commands "
                   "go to the TCP port.\n"},
          unknown);
}

void Visit::answer(const Request& request) {
  if (const auto objection = house_.guard.objection(standard(request[http::field::host]),
                                                    standard(request[http::field::origin]))) {
    return respond({.status = 403, .body = *objection + '\n'}, request);
  }
  if (beast::websocket::is_upgrade(request)) return upgrade(request);
  if (request.method() != http::verb::get && request.method() != http::verb::head) {
    return respond({.status = 405, .body = "Only GET and HEAD are served.\n"}, request);
  }
  respond(house_.site.get(standard(request.target())), request);
}

void Visit::upgrade(const Request& request) {
  socket_ = std::make_shared<WebSocket>(wire_);
  socket_->accept(request, [this] {
    wire_->lift_deadline();
    parser_.reset();
    buffer_ = {};
    upgraded_(socket_);
  });
}

void Visit::respond(Content content, const Request& request) {
  response_ = {static_cast<http::status>(content.status), request.version()};
  response_.keep_alive(request.keep_alive());
  for (const auto& [name, value] : standing_headers) response_.set(name, value);
  const std::string tag = '"' + content.version + '"';
  if (!content.version.empty()) response_.set(http::field::etag, tag);
  if (!content.version.empty() && standard(request[http::field::if_none_match]) == tag) {
    response_.result(http::status::not_modified);
  } else {
    response_.set(http::field::content_type, content.type);
    response_.content_length(content.body.size());
    if (request.method() != http::verb::head) response_.body() = std::move(content.body);
  }
  http::async_write(*wire_, response_, [this](Error error, std::size_t /*size*/) {
    const bool more = !error && response_.keep_alive();
    response_ = {};
    more ? read_request() : wire_->close();
  });
}

}  // namespace gridhall::web
