#include "protocol/members.hpp"

#include <algorithm>

namespace gridhall {

void JsonRun::write(std::string_view text) {
  const auto is_plain = [](unsigned char symbol) {
    return symbol >= ' ' && symbol < 0x80 && symbol != '"' && symbol != '\\';
  };
  if (!std::ranges::all_of(text, is_plain)) return write(Json(text));
  put("\"");
  if (!text.empty()) put(text);
  put("\"");
}

void JsonRun::write(const Members& object) {
  put("{");
  put(object.inside());
  put("}");
}

void JsonRun::write(const Items& array) {
  put("[");
  put(array.inside());
  put("]");
}

void JsonRun::write(const std::vector<std::string>& texts) {
  Items array;
  for (const std::string& text : texts) array.add(text);
  write(array);
}

Members::Members(const Json& object) {
  if (object.empty()) return;
  const std::string line = to_line(object);
  put(",");
  put(std::string_view(line).substr(1, line.size() - 2));
}

void Members::append_to(std::string& bytes) const {
  bytes += '{';
  bytes += inside();
  bytes += '}';
}

std::string Members::object() const {
  std::string bytes;
  bytes.reserve(inside().size() + 2);
  append_to(bytes);
  return bytes;
}

}  // namespace gridhall
