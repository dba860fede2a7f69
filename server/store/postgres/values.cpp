#include "server/store/postgres/values.hpp"

#include <algorithm>
#include <bit>

namespace gridhall::postgres {
namespace {

unsigned oid_of_list(Type type) {
  switch (type) {
    case Type::flag:
      return 1000;
    case Type::bytes:
      return 1001;
    case Type::number:
      return 1016;
    case Type::text:
      return 1009;
    case Type::real:
      return 1022;
  }
  return 0;
}

}  // namespace

Value value_of(std::string_view text) {
  Value value{static_cast<unsigned>(Type::text), std::string(text)};
  // The server refuses a NUL. No stored text has one, but an id that a client asks for may.
  std::ranges::replace(value.bytes, '\0', '\1');
  return value;
}

Value value_of(Blob blob) { return {static_cast<unsigned>(Type::bytes), std::string(blob.bytes)}; }

Value value_of(double real) {
  return {static_cast<unsigned>(Type::real), big_endian(std::bit_cast<std::uint64_t>(real))};
}

Value value_of(Time time) { return value_of(time.time_since_epoch().count()); }

void List::add(const Value& item) {
  ++size_;
  items_ += big_endian(static_cast<std::int32_t>(item.bytes.size()));
  items_ += item.bytes;
}

Value List::value() const {
  constexpr std::int32_t dimensions = 1;
  constexpr std::int32_t has_nulls = 0;
  constexpr std::int32_t first_index = 1;
  Value list{oid_of_list(type_)};
  for (const std::int32_t field :
       {dimensions, has_nulls, static_cast<std::int32_t>(type_), size_, first_index}) {
    list.bytes += big_endian(field);
  }
  list.bytes += items_;
  return list;
}

}  // namespace gridhall::postgres
