#include "server/host/nats_protocol.hpp"

#include <charconv>

#include "engine/text.hpp"
#include "protocol/json/json.hpp"

namespace gridhall::host {
namespace {

constexpr std::size_t longest_nats_line = std::size_t{1} << 20;
/// No server's `max_payload` may be higher.
constexpr std::size_t longest_nats_payload = std::size_t{64} << 20;

std::runtime_error not_nats() { return std::runtime_error("its answer is not NATS's protocol"); }

/// `words` are a subject, a subscription, maybe a subject to reply to, and a size.
std::optional<NatsFrame> take_nats_message(std::string_view words, std::string_view& input) {
  const std::string_view digits = words.substr(words.rfind(' ') + 1);
  std::size_t size = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), size).ec != std::errc() ||
      size > longest_nats_payload)
    throw not_nats();
  if (input.size() < size + 2) return std::nullopt;
  const NatsFrame frame{NatsFrame::Kind::message, words.substr(0, words.find(' ')),
                        input.substr(0, size)};
  input.remove_prefix(size + 2);
  return frame;
}

NatsFrame::Kind nats_frame_kind(std::string_view verb) {
  if (verb == "PING") return NatsFrame::Kind::ping;
  if (verb == "PONG") return NatsFrame::Kind::pong;
  if (verb == "INFO") return NatsFrame::Kind::info;
  if (verb == "+OK") return NatsFrame::Kind::ok;
  if (verb == "-ERR") return NatsFrame::Kind::error;
  throw not_nats();
}

}  // namespace

std::optional<NatsFrame> take_nats_frame(std::string_view& input) {
  const std::size_t end = input.find('\n');
  if (std::min(end, input.size()) > longest_nats_line) throw not_nats();
  if (end == std::string_view::npos) return std::nullopt;
  std::string_view line = input.substr(0, end);
  if (line.ends_with('\r')) line.remove_suffix(1);
  const std::string_view verb = line.substr(0, line.find(' '));
  const std::string_view words = trim(line.substr(verb.size()));

  std::string_view rest = input.substr(end + 1);
  const std::optional<NatsFrame> frame =
      verb == "MSG" ? take_nats_message(words, rest) : NatsFrame{nats_frame_kind(verb), {}, words};
  if (frame) input = rest;
  return frame;
}

NatsInfo read_nats_info(std::string_view json) {
  try {
    const Json info = Json::parse(json);
    const Json most = info.value("max_payload", Json(std::size_t{1} << 20));
    if (!most.is_number_unsigned()) throw not_nats();
    return {most, info.value("tls_required", false), info.value("tls_available", false)};
  } catch (const Json::exception&) {
    throw not_nats();
  }
}

std::string nats_connect_line(const NatsLogin& login, bool uses_tls) {
  Json connect{{"verbose", false}, {"pedantic", false},  {"tls_required", uses_tls},
               {"echo", false},    {"name", "gridhall"}, {"lang", "c++"}};
  if (!login.user.empty()) connect[login.password.empty() ? "auth_token" : "user"] = login.user;
  if (!login.password.empty()) connect["pass"] = login.password;
  return "CONNECT " + to_line(connect) + "\r\n";
}

}  // namespace gridhall::host
