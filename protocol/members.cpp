#include "protocol/members.hpp"

#include <algorithm>

namespace gridhall {

Members::Members(const Json& object) {
  if (object.empty()) return;
  text_ = to_line(object);
  text_.front() = ',';
  text_.pop_back();
}

std::string Members::object() && {
  if (text_.empty()) return "{}";
  text_.front() = '{';
  text_ += '}';
  return std::move(text_);
}

void Members::write(std::string& text, std::string_view value) {
  const auto is_plain = [](unsigned char symbol) {
    return symbol >= ' ' && symbol < 0x80 && symbol != '"' && symbol != '\\';
  };
  if (!std::ranges::all_of(value, is_plain)) return write(text, Json(value));
  text += '"';
  text += value;
  text += '"';
}

}  // namespace gridhall
