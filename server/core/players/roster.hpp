#pragma once

#include <limits>
#include <map>
#include <unordered_map>

#include "server/store/rows.hpp"

namespace gridhall {

/// The players who are connected to any node and are not hidden, in order of name.
class Roster {
 public:
  struct Entry {
    PlayerId id = 0;
    std::string name;
    bool registered = false;
  };
  /// In place of this node's fence.
  static constexpr Fence here = 0;

  void set(Fence node, Entry entry, std::string folded_name) {
    const PlayerId id = entry.id;
    erase(node, id);
    places_[node][id] =
        entries_.emplace(Key(std::move(folded_name), id, node), std::move(entry)).first;
  }

  void erase(Fence node, PlayerId player) {
    const auto on_node = places_.find(node);
    if (on_node == places_.end()) return;
    if (const auto place = on_node->second.extract(player)) entries_.erase(place.mapped());
  }

  void erase_all(Fence node) {
    for (const auto& [player, place] : places_[node]) entries_.erase(place);
    places_.erase(node);
  }

  /// One for each name that comes after this one.
  std::vector<Entry> after(const std::string& folded_name, int most) const {
    std::vector<Entry> page;
    for (auto next = past(folded_name, last_player);
         next != entries_.end() && std::ssize(page) < most;
         next = past(std::get<std::string>(next->first), last_player))
      page.push_back(next->second);
    return page;
  }

  /// Guests may share a name.
  std::vector<Entry> called(const std::string& folded_name, int most) const {
    std::vector<Entry> found;
    for (auto next = entries_.lower_bound({folded_name, first_player, here});
         next != entries_.end() && std::get<std::string>(next->first) == folded_name &&
         std::ssize(found) < most;
         next = past(folded_name, next->second.id))
      found.push_back(next->second);
    return found;
  }

 private:
  using Key = std::tuple<std::string, PlayerId, Fence>;
  using Entries = std::map<Key, Entry>;
  static constexpr PlayerId first_player = std::numeric_limits<PlayerId>::min();
  static constexpr PlayerId last_player = std::numeric_limits<PlayerId>::max();

  Entries::const_iterator past(const std::string& folded_name, PlayerId player) const {
    return entries_.upper_bound({folded_name, player, std::numeric_limits<Fence>::max()});
  }

  Entries entries_;
  std::map<Fence, std::unordered_map<PlayerId, Entries::iterator>> places_;
};

}  // namespace gridhall
