#include "engine/scrabble/endgame/table.hpp"

#include <utility>

namespace gridhall::scrabble::endgame {

Table::Entry Table::find(std::uint64_t key) const {
  for (const std::size_t slot : {slot_of(key), slot_of(key) ^ 1}) {
    if (entries_[slot].key == key) return entries_[slot];
  }
  return {.key = key};
}

void Table::store(const Entry& entry, Effort& effort) {
  const std::size_t larger = entries_.size() * growth;
  // Growing cannot be interrupted, so it needs time to spare.
  if (used_ > entries_.size() / 2 && larger <= largest_size &&
      effort.affords(Effort::entry_moved, 4 * larger)) {
    effort.add(Effort::entry_moved, larger);
    used_ = 0;
    for (const Entry& old : std::exchange(entries_, std::vector<Entry>(larger))) {
      if (old.key != 0) insert(old);
    }
  }
  insert(entry);
}

void Table::insert(const Entry& entry) {
  Entry& one = entries_[slot_of(entry.key)];
  Entry& other = entries_[slot_of(entry.key) ^ 1];
  const bool takes_other =
      other.key == entry.key || (one.key != entry.key && other.cost < one.cost);
  Entry& slot = takes_other ? other : one;
  if (slot.key == 0) ++used_;
  slot = entry;
}

}  // namespace gridhall::scrabble::endgame
