#pragma once

#include <concepts>

#include "server/store/store.hpp"

// Values as bytes, one after another: a number in LEB128, and a text as its length and itself.
namespace gridhall {

inline void pack(std::string& bytes, std::integral auto number) {
  auto rest = static_cast<std::uint64_t>(number);
  for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
  bytes += static_cast<char>(rest);
}

inline void pack(std::string& bytes, std::string_view text) {
  pack(bytes, text.size());
  if (!text.empty()) bytes += text;
}

template <typename... Values>
void pack_all(std::string& bytes, const Values&... values) {
  (pack(bytes, values), ...);
}

/// Without its pages.
inline void pack(std::string& bytes, const SessionRow& row) {
  pack_all(bytes, row.id, row.serial, row.game, static_cast<int>(row.status), row.listed,
           row.changed.time_since_epoch().count(), row.asset, row.record, row.game_head,
           row.keep_events_from);
}

/// Reads them back. Running out of bytes is a StoreError.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  std::int64_t number() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1).front());
      number |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) break;
    }
    return static_cast<std::int64_t>(number);
  }

  std::string text() { return std::string(take(number())); }

  SessionRow session() {
    return {text(),        number(),
            text(),        static_cast<Status>(number()),
            number() != 0, Time(Duration(number())),
            text(),        text(),
            text(),        {},
            number()};
  }

 private:
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw StoreError("it is damaged: a row is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace gridhall
