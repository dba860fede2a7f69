#include "server/store/memory/kept_session.hpp"

#include "server/store/packing/packing.hpp"

namespace gridhall {

SessionRow KeptSession::row() const { return Unpacker(packed_row_.expanded(sample())).session(); }

SessionRow KeptSession::part(std::int64_t from, int most) const {
  SessionRow copy = row();
  copy.take_pages(pages_, from, most);
  return copy;
}

void KeptSession::put(const SessionRow& row, std::string& sample) {
  std::string packed;
  pack(packed, row);
  if (sample.empty()) sample = packed + std::string(events_.short_chunk());
  sample_ = &sample;
  packed_row_ = Compressed::of(packed, sample);
  for (const auto& [number, page] : row.game_pages) {
    page.empty() ? void(pages_.erase(number)) : void(pages_[number] = page);
  }
  events_.drop_before(row.keep_events_from);
}

std::vector<EventRow> KeptSession::events(const std::string& id, std::int64_t since,
                                          int limit) const {
  std::vector<EventRow> rows;
  events_.read(id, since, limit, rows, sample());
  return rows;
}

}  // namespace gridhall
