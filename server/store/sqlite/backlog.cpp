#include "server/store/sqlite/backlog.hpp"

#include <algorithm>

namespace gridhall {
namespace {

/// How far a slice may overrun so as to take a session whole.
constexpr std::int64_t spare_rows = 500;

}  // namespace

void Backlog::add(std::int64_t number, std::size_t bytes, const Batch& batch) {
  entries_.push_back({number, bytes, batch.sessions.at(0).changed});
  bytes_ += bytes;
  for (const SessionRow& row : batch.sessions) {
    const auto [place, is_new] = by_session_.try_emplace(row.id);
    Waiting& waiting = place->second;
    if (is_new) {
      waiting.first_entry = number;
      queue_.push_back(&waiting);
    }
    waiting.changes.row.update(row);
    waiting.changes.events.drop_before(row.keep_events_from);
  }
  for (const EventRow& event : batch.events)
    by_session_.at(event.session).changes.events.append(event);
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
    if (slice.rows >= rows)
      slice.last_entry_done = std::min(slice.last_entry_done, next->first_entry - 1);
    if (next->first_entry > slice.last_entry_done) break;
    const auto& [row, events] = next->changes;
    const std::int64_t room = rows + spare_rows - slice.rows;
    Part& part = slice.parts.emplace_back(Part{.row = &row, .first_entry = next->first_entry});
    part.events = events.first_chunks(room);
    std::int64_t filed = 0;
    for (const EventLog::Chunk& run : part.events) filed += run.last_seq - run.first_seq + 1;
    part.pages = std::clamp<std::int64_t>(room - filed, 0, std::ssize(row.game_pages));
    slice.rows += 1 + filed + part.pages;
    if (filed + part.pages >= room) slice.cut_short_at(slice.parts.size() - 1);
  }
  return slice;
}

void Backlog::Slice::cut_short_at(std::size_t part) {
  parts.resize(part + 1);
  cut_short = true;
  last_entry_done = parts.back().first_entry - 1;
}

void Backlog::remove(const Slice& slice) {
  for (const Part& part : slice.parts) {
    if (slice.cut_short && &part == &slice.parts.back()) {
      auto& [row, events] = queue_.front()->changes;
      if (!part.events.empty()) events.drop_before(part.events.back().last_seq + 1);
      row.game_pages.erase(row.game_pages.begin(), std::next(row.game_pages.begin(), part.pages));
    } else {
      by_session_.erase(by_session_.find(part.row->id));
      queue_.pop_front();
    }
  }
  for (; !entries_.empty() && entries_.front().number <= slice.last_entry_done;
       entries_.pop_front()) {
    bytes_ -= entries_.front().bytes;
  }
}

}  // namespace gridhall
