#include "server/net/proxy_greeting.hpp"

namespace gridhall::net {

ProxyGreeting::ProxyGreeting(Socket socket, Greeted greeted, Failed failed)
    : socket_(std::move(socket)),
      // The protocol asks for at least 3 seconds, to cover a lost packet.
      deadline_(socket_.get_executor(), std::chrono::seconds(5)),
      greeted_(std::move(greeted)),
      failed_(std::move(failed)) {}

void ProxyGreeting::start() {
  deadline_.async_wait([weak = weak_from_this()](Error /*error*/) {
    if (const auto self = weak.lock()) self->fail("it sent no whole PROXY header in 5 seconds");
  });
  peek();
}

void ProxyGreeting::peek() {
  socket_.async_receive(asio::buffer(bytes_) + taken_, Socket::message_peek,
                        [this, self = shared_from_this()](Error error, std::size_t arrived) {
                          if (!socket_.is_open()) return;
                          if (!error) return take(arrived);
                          if (taken_ > 0) fail("it left in the middle of its PROXY header");
                        });
}

void ProxyGreeting::take(std::size_t arrived) {
  std::optional<ProxyHeader> header;
  try {
    header = parse_proxy_header({bytes_.data(), taken_ + arrived});
  } catch (const std::invalid_argument& fault) {
    return fail(fault.what());
  }
  const std::size_t wanted = header ? header->size - taken_ : arrived;
  // They have arrived, so this does not wait.
  Error error;
  if (socket_.receive(asio::buffer(&bytes_[taken_], wanted), 0, error) != wanted) return;
  taken_ += wanted;
  header ? greeted_(std::move(socket_), *header) : peek();
}

void ProxyGreeting::fail(std::string_view cause) {
  Error ignored;
  socket_.close(ignored);
  failed_(cause);
}

}  // namespace gridhall::net
