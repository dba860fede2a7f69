#include "server/web/visit.hpp"

#include "server/web/http_syntax.hpp"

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

std::string_view unread_in(const beast::flat_buffer& buffer) {
  return {static_cast<const char*>(buffer.data().data()), buffer.size()};
}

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
  read_header();
}

void Visit::read_header() {
  auto& parser = parser_.emplace();
  parser.header_limit(longest_header);
  http::async_read_header(*wire_, buffer_, parser,
                          [this, &parser](Error error, std::size_t /*size*/) {
                            error ? refuse_unreadable(error) : answer(parser.get());
                          });
}

void Visit::refuse_unreadable(Error error) {
  if (error == http::error::end_of_stream) return wire_->close();
  const std::string_view unread = unread_in(buffer_);
  // Empty lines may come before a request.
  if (const std::size_t skipped = std::min(unread.find_first_not_of("\r\n"), unread.size());
      error == http::error::bad_method && skipped > 0) {
    buffer_.consume(skipped);
    return read_header();
  }
  if (error != http::error::header_limit)
    return respond({.status = 400, .body = std::string(only_http)}, false);
  if (parser_.value().get().target().empty() && unread.find('\n') >= longest_header)
    return respond({.status = 414, .body = "The request's target is over 16 KiB.\n"}, false);
  respond({.status = 431, .body = "The request's header is over 16 KiB.\n"}, false);
}

void Visit::answer(const Request& request) {
  if (auto refusal = refuse_body(request)) return respond(std::move(*refusal), false);
  if (auto content = answer_to(request, house_)) {
    // The request looks at only the first Connection line, and the parser at Proxy-Connection too.
    return respond(std::move(*content), request.keep_alive() && parser_.value().keep_alive());
  }
  upgrade(request);
}

void Visit::upgrade(const Request& request) {
  socket_ = std::make_shared<WebSocket>(wire_);
  socket_->accept(request, [this, forwarded_for = field_list(request, "X-Forwarded-For")] {
    wire_->lift_deadline();
    parser_.reset();
    buffer_ = {};
    upgraded_(socket_, forwarded_for);
  });
}

void Visit::respond(Content content, bool keep_alive) {
  const Request& request = parser_.value().get();
  // The parser may have given up before it took the first line in.
  const bool is_head = request.target().empty() ? unread_in(buffer_).starts_with("HEAD ")
                                                : request.method() == http::verb::head;
  response_ = {static_cast<http::status>(content.status), request.version()};
  response_.keep_alive(keep_alive);
  response_.set(http::field::date, http_date());
  for (const auto& [name, value] : standing_headers) response_.set(name, value);
  if (!content.version.empty()) response_.set(http::field::etag, '"' + content.version + '"');
  if (response_.result() != http::status::not_modified) {
    response_.set(http::field::content_type, content.type);
    response_.content_length(content.body.size());
    if (!is_head) response_.body() = std::move(content.body);
  }
  http::async_write(*wire_, response_, [this](Error error, std::size_t /*size*/) {
    const bool more = !error && response_.keep_alive();
    response_ = {};
    more ? read_request() : wire_->close();
  });
}

}  // namespace gridhall::web
