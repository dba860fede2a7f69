#include <cstdint>
#include <stdexcept>

#include "server/host/nats_protocol.hpp"

// As what a NATS server sends, and as `--bus`.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridhall::host;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    std::string_view input = text;
    while (const std::optional<NatsFrame> frame = take_nats_frame(input)) {
      if (frame->kind == NatsFrame::Kind::info) read_nats_info(frame->body);
    }
  } catch (const std::runtime_error&) {
    // The connection would end here.
  }
  try {
    for (const NatsServer& server : read_nats_urls({std::string(text)}))
      nats_connect_line(server.logins.back(), server.needs_tls);
  } catch (const std::invalid_argument&) {
    // So would the command.
  }
  return 0;
}
