#pragma once

#include <fmt/format.h>

#include <charconv>
#include <concepts>

#include "protocol/json/json.hpp"

// JSON written straight to text, for the messages and rows that every move makes. The text is what
// `to_line` gives for the same values, without the cost of building them first.
namespace gridhall {

using std::string_view_literals::operator""sv;

class Members;
class Items;

/// Values with a comma before each: the part that an object and an array have in common.
class JsonRun {
 public:
  bool empty() const { return size_ == 0; }
  /// In bytes.
  std::size_t size() const { return size_; }

 protected:
  JsonRun() { room_.resize(room_.capacity()); }

  std::string_view text() const { return {room_.data(), size_}; }
  /// Without the first comma.
  std::string_view inside() const { return text().substr(empty() ? 0 : 1); }

  /// Inlined, since most calls copy a few bytes whose number is known.
  template <typename... Parts>
  [[gnu::always_inline]] void put(const Parts&... parts) {
    char* end = extend((parts.size() + ...));
    ((std::char_traits<char>::copy(end, parts.data(), parts.size()), end += parts.size()), ...);
  }

  void write(std::string_view text);
  void write(const Members& object);
  void write(const Items& array);
  void write(const std::same_as<Json> auto& value) { put(to_line(value)); }
  void write(std::same_as<bool> auto flag) { flag ? put("true"sv) : put("false"sv); }

  template <std::integral Number>
  void write(Number number) requires(!std::same_as<Number, bool>) {
    constexpr std::size_t most_digits = 20;
    char* const digits = extend(most_digits);
    size_ = std::to_chars(digits, digits + most_digits, number).ptr - room_.data();
  }

  template <typename Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : put("null"sv);
  }

  void write(const std::vector<std::string>& texts);

 private:
  /// Returns where the new bytes go.
  [[gnu::always_inline]] char* extend(std::size_t bytes) {
    size_ += bytes;
    if (size_ > room_.size()) grow();
    return room_.data() + size_ - bytes;
  }
  void grow();
  /// In place of the text that has just been written as it is.
  void rewrite_with_care(std::string_view text);

  /// Always sized in full, as resizing it for each value would cost more than the writing. A move's
  /// event fits with no allocation.
  fmt::basic_memory_buffer<char, 224> room_;
  std::size_t size_ = 0;
};

class Members : public JsonRun {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): `Members()` would then zero the buffer first.
  Members() {}
  /// All of an object's members.
  explicit Members(const Json& object);

  /// A name must need no escaping, and must not repeat.
  template <std::size_t Size, typename Value>
  Members& add(const char (&name)[Size], const Value& value) {
    put(",\""sv, std::string_view(name, Size - 1), "\":"sv);
    write(value);
    return *this;
  }

  /// For a name that is data.
  template <typename Value>
  Members& add_named(std::string_view name, const Value& value) {
    put(","sv);
    write(name);
    put(":"sv);
    write(value);
    return *this;
  }

  Members& add(const Members& others) {
    put(others.text());
    return *this;
  }

  /// Adds a line that holds these members, of which there must be some, and then `others`.
  void append_line(std::string& bytes, const Members& others) const;
  /// These two put braces round the members.
  std::string object() const;
  Json parsed() const { return Json::parse(object()); }
};

class Items : public JsonRun {
 public:
  Items() {}  // NOLINT(modernize-use-equals-default): as for Members.

  template <typename... Values>
  Items& add(const Values&... values) {
    ((put(","sv), write(values)), ...);
    return *this;
  }

  /// Adds the values as one item, a list of its own.
  template <typename... Values>
  Items& add_list(const Values&... values) {
    return add(Items().add(values...));
  }
};

}  // namespace gridhall
