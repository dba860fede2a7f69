#include "server/store/sqlite/log_entry.hpp"

#include "server/store/packing/packing.hpp"

namespace gridhall {

Compressed write_log_entry(const Batch& batch) {
  constexpr std::size_t usual_row = 1024;
  std::string entry;
  entry.reserve(usual_row * batch.sessions.size() + usual_row / 4 * batch.events.size());
  pack(entry, batch.sessions.size());
  for (const SessionRow& row : batch.sessions) {
    pack(entry, row);
    pack(entry, row.game_pages.size());
    for (const auto& [number, page] : row.game_pages) pack_all(entry, number, page);
  }
  for (const EventRow& row : batch.events)
    pack_all(entry, row.session, row.seq, row.line, row.secrets, row.turn, row.receipt);
  return Compressed::of(entry);
}

Batch read_log_entry(const Compressed& entry) {
  const std::string bytes = entry.expanded();
  Unpacker packed(bytes);
  Batch batch;
  for (std::int64_t sessions = packed.number(); sessions > 0; --sessions) {
    SessionRow row = packed.session();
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

}  // namespace gridhall
