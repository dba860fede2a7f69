#pragma once

#include <charconv>
#include <concepts>

#include "protocol/json.hpp"

namespace gridhall {

/// Members of a JSON object, written straight to text for the messages that every move makes.
/// The text is what `to_line` gives for the same members, at a tenth of the cost.
class Members {
 public:
  Members() = default;
  /// All of an object's members.
  explicit Members(const Json& object);

  /// A name must need no escaping, and must not repeat.
  template <typename Value>
  Members& add(std::string_view name, const Value& value) {
    make_room();
    text_ += ",\"";
    text_ += name;
    text_ += "\":";
    write(text_, value);
    return *this;
  }

  Members& add(const Members& others) {
    make_room();
    text_ += others.text_;
    return *this;
  }

  bool empty() const { return text_.empty(); }
  /// With a comma before each member, to follow others.
  const std::string& text() const { return text_; }
  /// In braces.
  std::string object() &&;
  std::string object() const& { return Members(*this).object(); }

  /// A value that is JSON already.
  struct Written {
    std::string_view text;
  };

 private:
  void make_room() {
    constexpr std::size_t usual_size = 160;
    if (text_.empty()) text_.reserve(usual_size);
  }

  friend class Items;
  static void write(std::string& text, std::string_view value);
  static void write(std::string& text, Written value) { text += value.text; }
  static void write(std::string& text, const std::same_as<Json> auto& value) {
    text += to_line(value);
  }
  static void write(std::string& text, std::same_as<bool> auto value) {
    text += value ? "true" : "false";
  }

  template <std::integral Number>
  requires(!std::same_as<Number, bool>) static void write(std::string& text, Number value) {
    std::array<char, 24> digits;
    text.append(digits.data(),
                std::to_chars(digits.begin(), digits.end(), value).ptr - digits.data());
  }

  std::string text_;
};

/// The same for a JSON array.
class Items {
 public:
  template <typename... Values>
  Items& add(const Values&... values) {
    ((text_.pop_back(), text_ += text_.size() > 1 ? "," : "", Members::write(text_, values),
      text_ += ']'),
     ...);
    return *this;
  }

  /// Adds the values as one item, a list of its own.
  template <typename... Values>
  Items& add_list(const Values&... values) {
    return add(Items().add(values...).written());
  }

  bool empty() const { return text_.size() == 2; }
  /// Valid until this changes.
  Members::Written written() const { return {text_}; }

 private:
  std::string text_ = "[]";
};

}  // namespace gridhall
