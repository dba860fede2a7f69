#pragma once

#include <boost/endian/conversion.hpp>
#include <concepts>
#include <functional>
#include <string>
#include <type_traits>

#include "server/time.hpp"

// Parameters in PostgreSQL's binary format, in which nothing needs quoting.
namespace gridhall::postgres {

/// The server's own numbers for them.
enum class Type : unsigned { flag = 16, bytes = 17, number = 20, text = 25, real = 701 };

struct Value {
  /// A Type, or a list of one.
  unsigned oid = 0;
  std::string bytes;
};

/// A parameter that is bytes rather than text.
struct Blob {
  std::string_view bytes;
};

template <std::integral Number>
std::string big_endian(Number number) {
  boost::endian::native_to_big_inplace(number);
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

inline Value value_of(Value value) { return value; }
Value value_of(std::string_view text);
Value value_of(Blob blob);
Value value_of(double real);
Value value_of(Time time);

template <typename Whole>
Value value_of(Whole whole) requires(std::is_integral_v<Whole> || std::is_enum_v<Whole>) {
  if constexpr (std::same_as<Whole, bool>) {
    return {static_cast<unsigned>(Type::flag), std::string(1, whole ? '\1' : '\0')};
  } else {
    return {static_cast<unsigned>(Type::number), big_endian(static_cast<std::int64_t>(whole))};
  }
}

/// An array. With `unnest`, one statement writes any number of rows.
class List {
 public:
  explicit List(Type type) : type_(type) {}

  void add(const Value& item);
  Value value() const;

 private:
  Type type_;
  std::int32_t size_ = 0;
  std::string items_;
};

/// A list of what `pick` gives for each row.
template <typename Rows, typename Pick = std::identity>
Value column(const Rows& rows, Pick pick = {}) {
  using Item = std::remove_cvref_t<std::invoke_result_t<Pick, const typename Rows::value_type&>>;
  List list(static_cast<Type>(value_of(Item{}).oid));
  for (const auto& row : rows) list.add(value_of(std::invoke(pick, row)));
  return list.value();
}

template <typename Map>
Value keys_of(const Map& map) {
  return column(map, &Map::value_type::first);
}

template <typename Map>
Value values_of(const Map& map) {
  return column(map, &Map::value_type::second);
}

}  // namespace gridhall::postgres
