#include "server/web/wire.hpp"

namespace gridhall::web {
namespace {

/// Writes count as done while less than this is unsent, so that short messages share a packet.
constexpr std::size_t write_ahead = std::size_t{16} * 1024;

}  // namespace

void Wire::abort_after(std::chrono::steady_clock::duration delay) {
  deadline_.expires_after(delay);
  // A timer that has already expired reports success even if it is then set again.
  deadline_.async_wait([this, alive = std::weak_ptr(alive_)](Error /*error*/) {
    if (!alive.expired() && deadline_.expiry() <= std::chrono::steady_clock::now()) abort();
  });
}

void Wire::received(std::string_view bytes) {
  unread_ += bytes;
  feed_reader();
}

void Wire::input_ended() {
  input_ended_ = true;
  feed_reader();
}

void Wire::wrote(std::size_t bytes) {
  unsent_ -= bytes;
  release_writer();
}

void Wire::closed() {
  alive_.reset();
  reader_ = nullptr;
  writer_ = nullptr;
}

void Wire::feed_reader() {
  if (!reader_) return;
  if (!unread_.empty() || room_.size() == 0) {
    const std::size_t size = asio::buffer_copy(room_, asio::buffer(unread_));
    unread_.erase(0, size);
    return finish(reader_, {}, size);
  }
  input_ended_ ? finish(reader_, asio::error::eof, 0) : link_->read();
}

void Wire::write(std::string_view bytes, Done done) {
  writer_ = std::move(done);
  last_write_ = bytes.size();
  unsent_ += bytes.size();
  link_->write(bytes);
  release_writer();
}

void Wire::release_writer() {
  if (writer_ && unsent_ < write_ahead) finish(writer_, {}, last_write_);
}

void Wire::finish(Done& done, Error error, std::size_t size) {
  asio::post(io_, [alive = std::weak_ptr(alive_), done = std::exchange(done, {}), error, size] {
    if (!alive.expired()) done(error, size);
  });
}

}  // namespace gridhall::web
