#pragma once

#include <fmt/format.h>

#include <charconv>
#include <concepts>
#include <cstring>

#include "protocol/json.hpp"

// JSON written straight to text, for the messages and rows that every move makes. The text is what
// `to_line` gives for the same values, without the cost of building them first.
namespace gridhall {

class Members;
class Items;

/// Values with a comma before each: the part that an object and an array have in common.
class JsonRun {
 public:
  bool empty() const { return text_.size() == 0; }

 protected:
  std::string_view text() const { return {text_.data(), text_.size()}; }
  /// Without the first comma.
  std::string_view inside() const { return text().substr(empty() ? 0 : 1); }

  /// Inlined, since most calls copy a few bytes whose number is known.
  [[gnu::always_inline]] void put(std::string_view bytes) {
    const std::size_t size = text_.size();
    text_.try_resize(size + bytes.size());
    std::memcpy(text_.data() + size, bytes.data(), bytes.size());
  }

  void write(std::string_view text);
  void write(const Members& object);
  void write(const Items& array);
  void write(const std::same_as<Json> auto& value) { put(to_line(value)); }
  void write(std::same_as<bool> auto flag) { flag ? put("true") : put("false"); }

  template <std::integral Number>
  void write(Number number) requires(!std::same_as<Number, bool>) {
    constexpr std::size_t most_digits = 20;
    const std::size_t size = text_.size();
    text_.resize(size + most_digits);
    text_.resize(std::to_chars(text_.data() + size, text_.end(), number).ptr - text_.data());
  }

  template <typename Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : put("null");
  }

  void write(const std::vector<std::string>& texts);

 private:
  /// A move's event fits with no allocation.
  fmt::basic_memory_buffer<char, 224> text_;
};

class Members : public JsonRun {
 public:
  Members() = default;
  /// All of an object's members.
  explicit Members(const Json& object);

  /// A name must need no escaping, and must not repeat.
  template <std::size_t Size, typename Value>
  Members& add(const char (&name)[Size], const Value& value) {
    put(",\"");
    put({name, Size - 1});
    put("\":");
    write(value);
    return *this;
  }

  /// For a name that is data.
  template <typename Value>
  Members& add_named(std::string_view name, const Value& value) {
    put(",");
    write(name);
    put(":");
    write(value);
    return *this;
  }

  Members& add(const Members& others) {
    put(others.text());
    return *this;
  }

  /// These three put braces round the members.
  void append_to(std::string& bytes) const;
  std::string object() const;
  Json parsed() const { return Json::parse(object()); }
};

class Items : public JsonRun {
 public:
  template <typename... Values>
  Items& add(const Values&... values) {
    ((put(","), write(values)), ...);
    return *this;
  }

  /// Adds the values as one item, a list of its own.
  template <typename... Values>
  Items& add_list(const Values&... values) {
    return add(Items().add(values...));
  }
};

}  // namespace gridhall
