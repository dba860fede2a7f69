#include "server/store/log_entry.hpp"

#include <lz4.h>

#include "server/store/packing.hpp"

namespace gridhall {
namespace {

void pack_batch(std::string& entry, const Batch& batch) {
  pack(entry, batch.sessions.size());
  for (const SessionRow& row : batch.sessions) {
    pack_all(entry, row.id, row.serial, row.game, static_cast<int>(row.status), row.listed,
             row.changed.time_since_epoch().count(), row.asset, row.record, row.game_head,
             row.keep_events_from, row.game_pages.size());
    for (const auto& [number, page] : row.game_pages) pack_all(entry, number, page);
  }
  for (const EventRow& row : batch.events)
    pack_all(entry, row.session, row.seq, row.line, row.secrets, row.turn, row.receipt);
}

Batch unpacked_batch(std::string_view entry) {
  Unpacker packed(entry);
  Batch batch;
  for (std::int64_t sessions = packed.number(); sessions > 0; --sessions) {
    SessionRow row{packed.text(),        packed.number(),
                   packed.text(),        static_cast<Status>(packed.number()),
                   packed.number() != 0, Time(Duration(packed.number())),
                   packed.text(),        packed.text(),
                   packed.text(),        {},
                   packed.number()};
    for (std::int64_t pages = packed.number(); pages > 0; --pages) {
      const std::int64_t number = packed.number();
      row.game_pages[number] = packed.text();
    }
    batch.sessions.push_back(std::move(row));
  }
  while (!packed.at_end()) {
    batch.events.push_back({packed.text(), packed.number(), packed.text(), packed.text(),
                            static_cast<int>(packed.number()), packed.text()});
  }
  return batch;
}

}  // namespace

LogEntry LogEntry::of(const Batch& batch) {
  constexpr std::size_t usual_row = 1024;
  std::string full;
  full.reserve(usual_row * batch.sessions.size() + usual_row / 4 * batch.events.size());
  pack_batch(full, batch);
  if (full.size() > LZ4_MAX_INPUT_SIZE)
    throw StoreError("the changes are too large for one commit");
  const int size = static_cast<int>(full.size());
  const int most = LZ4_compressBound(size);
  const auto room = std::make_unique_for_overwrite<char[]>(most);
  return {std::string(room.get(), LZ4_compress_default(full.data(), room.get(), size, most)),
          full.size()};
}

Batch LogEntry::batch() const {
  if (full_size == 0) return unpacked_batch(bytes);
  std::string full(std::min<std::size_t>(full_size, LZ4_MAX_INPUT_SIZE), '\0');
  const int size = static_cast<int>(full.size());
  if (LZ4_decompress_safe(bytes.data(), full.data(), static_cast<int>(bytes.size()), size) !=
      size) {
    throw StoreError("it is damaged: an entry of its log cannot be read");
  }
  return unpacked_batch(full);
}

}  // namespace gridhall
