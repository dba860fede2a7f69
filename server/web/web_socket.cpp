#include "server/web/web_socket.hpp"

#include "server/web/http_syntax.hpp"

namespace gridhall::web {
namespace {

namespace websocket = beast::websocket;

constexpr std::chrono::seconds time_to_part{2};

/// Beast leaves out fields that HTTP requires of its refusals.
void complete_handshake(websocket::response_type& response) {
  response.set(http::field::server, "Gridhall");
  response.set(http::field::date, http_date());
  if (response.result() == http::status::switching_protocols) return;
  response.set(http::field::upgrade, "websocket");
  response.set(http::field::connection, "upgrade, close");
}

}  // namespace

template <typename Handler>
auto WebSocket::while_open(Handler handler) {
  return [weak = weak_from_this(), handler](Error error, auto... results) {
    const auto self = weak.lock();
    if (!self || self->failed_) return;
    if (!error) return static_cast<void>(handler(results...));
    // Beast's last words, a refusal or a closing frame, may still be on their way out.
    self->failed_ = true;
    self->wire_->close();
    self->wire_->abort_after(time_to_part);
  };
}

void WebSocket::accept(const Request& request, std::function<void()> opened) {
  // The core refuses a long line as it streams past, and the connection stays usable.
  stream_.read_message_max(0);
  stream_.auto_fragment(false);
  stream_.set_option(websocket::stream_base::decorator(&complete_handshake));
  stream_.async_accept(request, while_open(std::move(opened)));
}

void WebSocket::report_to(Events& events, std::uint64_t id) {
  events_ = &events;
  id_ = id;
}

void WebSocket::wire_closed() {
  failed_ = true;
  if (events_ != nullptr) events_->closed(id_);
}

void WebSocket::read() {
  if (failed_) return;
  const auto room = asio::buffer(input_.data(), input_.size() - 1);
  stream_.async_read_some(room, while_open([this](std::size_t size) {
                            if (stream_.is_message_done()) input_[size++] = '\n';
                            events_->received(id_, {input_.data(), size});
                          }));
}

void WebSocket::write(std::string_view bytes) {
  waiting_ += bytes;
  send_next_line();
}

void WebSocket::close() {
  close_wanted_ = true;
  send_next_line();
}

void WebSocket::abort() { wire_->abort(); }

void WebSocket::send_next_line() {
  if (writing_ || failed_) return;
  if (sent_ == sending_.size()) {
    std::string().swap(sending_);
    sending_.swap(waiting_);
    sent_ = 0;
  }
  if (sending_.empty() && !close_wanted_) return;
  writing_ = true;
  if (sending_.empty()) {
    wire_->abort_after(time_to_part);
    return stream_.async_close(websocket::close_code::normal, while_open([] {}));
  }
  const std::string_view rest = std::string_view(sending_).substr(sent_);
  const std::string_view line = rest.substr(0, rest.find('\n'));
  const std::size_t taken = std::min(line.size() + 1, rest.size());
  stream_.async_write(asio::buffer(line), while_open([this, taken](std::size_t /*size*/) {
                        sent_ += taken;
                        writing_ = false;
                        events_->wrote(id_, taken);
                        send_next_line();
                      }));
}

}  // namespace gridhall::web
