#include "protocol/json/members.hpp"

#include <array>

namespace gridhall {
namespace {

/// By byte: whether the library must look at it, to escape it or to check its UTF-8.
constexpr std::array<unsigned char, 256> needs_care = [] {
  std::array<unsigned char, 256> flags{};
  for (int byte = 0; byte < 256; ++byte)
    flags[byte] = byte < ' ' || byte >= 0x80 || byte == '"' || byte == '\\';
  return flags;
}();

}  // namespace

void JsonRun::grow() {
  room_.resize(size_);
  room_.resize(room_.capacity());
}

void JsonRun::write(std::string_view text) {
  char* end = extend(text.size() + 2);
  unsigned char care = 0;
  *end++ = '"';
  for (const char byte : text) {
    care |= needs_care[static_cast<unsigned char>(byte)];
    *end++ = byte;
  }
  *end = '"';
  if (care != 0) [[unlikely]]
    rewrite_with_care(text);
}

[[gnu::noinline]] void JsonRun::rewrite_with_care(std::string_view text) {
  size_ -= text.size() + 2;
  write(Json(text));
}

void JsonRun::write(const Members& object) { put("{"sv, object.inside(), "}"sv); }

void JsonRun::write(const Items& array) { put("["sv, array.inside(), "]"sv); }

void JsonRun::write(const std::vector<std::string>& texts) {
  Items array;
  for (const std::string& text : texts) array.add(text);
  write(array);
}

Members::Members(const Json& object) {
  if (object.empty()) return;
  const std::string line = to_line(object);
  put(","sv, std::string_view(line).substr(1, line.size() - 2));
}

void Members::append_line(std::string& bytes, const Members& others) const {
  const std::size_t start = bytes.size();
  bytes.append(text()).append(others.text());
  bytes[start] = '{';
  bytes += '}';
  bytes += '\n';
}

std::string Members::object() const {
  std::string bytes(inside().size() + 2, '}');
  bytes.front() = '{';
  inside().copy(&bytes[1], std::string::npos);
  return bytes;
}

}  // namespace gridhall
