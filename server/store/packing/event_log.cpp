#include "server/store/packing/event_log.hpp"

#include <algorithm>
#include <utility>

#include "server/store/packing/packing.hpp"

namespace gridhall {
namespace {

constexpr std::size_t chunk_bytes = 8'000;
constexpr std::size_t short_bytes = 1'000;

}  // namespace

void EventLog::append(const EventRow& event, std::string_view sample) {
  const std::size_t size = event.line.size() + event.secrets.size() + event.receipt.size() + 16;
  if (chunks_.empty()) chunks_.push_back({event.seq});
  Compressed& last = chunks_.back().events;
  if (last.full_size != 0) last = {last.expanded(sample)};
  if (!last.bytes.empty() && last.bytes.size() + size > chunk_bytes) {
    // The next chunk takes over the room, which is still in the cache.
    Compressed room = std::exchange(last, Compressed::of(last.bytes));
    room.bytes.clear();
    chunks_.push_back({event.seq, event.seq, std::move(room)});
  }
  chunks_.back().last_seq = event.seq;
  pack_all(chunks_.back().events.bytes, event.line, event.secrets, event.turn, event.receipt);
}

void EventLog::drop_before(std::int64_t seq) {
  first_kept_ = std::max(first_kept_, seq);
  const auto after = std::ranges::upper_bound(chunks_, seq, {}, &Chunk::first_seq);
  if (after != chunks_.begin()) chunks_.erase(chunks_.begin(), after - 1);
}

std::string_view EventLog::short_chunk() const {
  if (chunks_.size() != 1) return {};
  const auto& [bytes, full_size] = chunks_.front().events;
  return full_size == 0 && bytes.size() < short_bytes ? std::string_view(bytes) : "";
}

void EventLog::compress_if_short(std::string_view sample) {
  if (short_chunk().empty()) return;
  chunks_.front().events = Compressed::of(short_chunk(), sample);
}

void EventLog::read(const std::string& session, std::int64_t since, int limit,
                    std::vector<EventRow>& rows, std::string_view sample) const {
  since = std::max(since, first_kept_ - 1);
  for (auto chunk = std::ranges::upper_bound(chunks_, since, {}, &Chunk::last_seq);
       chunk != chunks_.end() && std::ssize(rows) < limit; ++chunk)
    unpack(chunk->events.expanded(sample), session, chunk->first_seq, since, limit, rows);
}

void EventLog::unpack(std::string_view bytes, const std::string& session, std::int64_t first_seq,
                      std::int64_t since, int limit, std::vector<EventRow>& rows) {
  Unpacker packed(bytes);
  for (std::int64_t seq = first_seq; !packed.at_end() && std::ssize(rows) < limit; ++seq) {
    EventRow row{session,      seq, packed.text(), packed.text(), static_cast<int>(packed.number()),
                 packed.text()};
    if (seq > since) rows.push_back(std::move(row));
  }
}

std::vector<EventLog::Chunk> EventLog::first_chunks(std::int64_t enough) const {
  std::vector<Chunk> first;
  for (auto chunk = std::ranges::lower_bound(chunks_, first_kept_, {}, &Chunk::last_seq);
       chunk != chunks_.end() && enough > 0; ++chunk) {
    const bool is_last = chunk + 1 == chunks_.end();
    first.push_back(
        is_last ? Chunk{chunk->first_seq, chunk->last_seq, Compressed::of(chunk->events.expanded())}
                : *chunk);
    enough -= chunk->last_seq - chunk->first_seq + 1;
  }
  return first;
}

}  // namespace gridhall
