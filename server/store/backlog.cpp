#include "server/store/backlog.hpp"

#include "server/store/packing.hpp"

namespace gridhall {

std::string Backlog::entry_for(const Batch& batch) {
  std::string entry;
  pack(entry, batch.sessions.size());
  for (const SessionRow& row : batch.sessions) {
    pack_all(entry, row.id, row.serial, row.game, static_cast<int>(row.status), row.listed,
             row.changed.time_since_epoch().count(), row.asset, row.record, row.game_head,
             row.keep_events_from, row.game_pages.size());
    for (const auto& [number, page] : row.game_pages) pack_all(entry, number, page);
  }
  for (const EventRow& row : batch.events)
    pack_all(entry, row.session, row.seq, row.line, row.secrets, row.turn, row.receipt);
  return entry;
}

Batch Backlog::read_entry(std::string_view entry) {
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

void Backlog::add(std::int64_t number, std::size_t bytes, const Batch& batch) {
  entries_.push_back({number, bytes, batch.sessions.at(0).changed});
  bytes_ += bytes;
  for (const SessionRow& row : batch.sessions) {
    const auto [place, is_new] = by_session_.try_emplace(row.id);
    Waiting& waiting = place->second;
    if (is_new) {
      waiting = {.first_entry = number, .rows = 1};
      queue_.push_back(&waiting);
    }
    waiting.changes.row.update(row);
  }
  for (const EventRow& event : batch.events) {
    Waiting& waiting = by_session_.at(event.session);
    waiting.changes.events.append(event);
    ++waiting.rows;
  }
}

const Backlog::Changes* Backlog::find(const std::string& session) const {
  const auto found = by_session_.find(session);
  return found == by_session_.end() ? nullptr : &found->second.changes;
}

std::optional<Time> Backlog::oldest_change() const {
  if (entries_.empty()) return std::nullopt;
  return entries_.front().time;
}

Backlog::Slice Backlog::oldest(std::size_t bytes, std::int64_t rows) const {
  Slice slice;
  for (auto entry = entries_.begin(); entry != entries_.end() && bytes > 0; ++entry) {
    slice.last_entry_done = entry->number;
    bytes -= std::min(bytes, entry->bytes);
  }
  for (const Waiting* next : queue_) {
    if (rows <= 0) slice.last_entry_done = std::min(slice.last_entry_done, next->first_entry - 1);
    if (next->first_entry > slice.last_entry_done) break;
    slice.sessions.push_back(&next->changes);
    rows -= next->rows;
  }
  return slice;
}

void Backlog::remove(const Slice& slice) {
  for (const Changes* filed : slice.sessions) {
    by_session_.erase(by_session_.find(filed->row.id));
    queue_.pop_front();
  }
  for (; !entries_.empty() && entries_.front().number <= slice.last_entry_done;
       entries_.pop_front()) {
    bytes_ -= entries_.front().bytes;
  }
}

}  // namespace gridhall
