#pragma once

#include <optional>
#include <string>

#include "server/host/nats_url.hpp"

// The text of NATS's client protocol, with no I/O. Reading throws `std::runtime_error`.
namespace gridhall::host {

struct NatsFrame {
  enum class Kind { info, message, ping, pong, ok, error };

  Kind kind = Kind::ok;
  std::string_view subject;
  /// A message's payload, the JSON of an INFO, or an error's words.
  std::string_view body;
};

/// Takes a frame off the front of `input`, if all of it is there.
std::optional<NatsFrame> take_nats_frame(std::string_view& input);

struct NatsInfo {
  std::size_t max_payload = 0;
  bool tls_required = false;
  bool tls_available = false;
};

NatsInfo read_nats_info(std::string_view json);
std::string nats_connect_line(const NatsLogin& login, bool uses_tls);

}  // namespace gridhall::host
