#include "server/core/cluster/shadows.hpp"

namespace gridhall {

Shadow* Shadows::find(const std::string& id) {
  const auto found = shadows_.find(id);
  return found == shadows_.end() ? nullptr : &found->second;
}

Shadow& Shadows::find_or_add(const std::string& id) {
  const auto [entry, is_new] = shadows_.try_emplace(id);
  if (is_new) entry->second.id = id;
  return entry->second;
}

void Shadows::remove(Shadow& shadow) {
  while (!shadow.followers.empty()) remove_follower(shadow, shadow.followers.begin()->first);
  shadows_.erase(shadows_.find(shadow.id));
}

void Shadows::add_follower(Shadow& shadow, PlayerId player, std::int64_t since) {
  shadow.followers[player] = since;
  by_player_[player].insert(shadow.id);
}

void Shadows::remove_follower(Shadow& shadow, PlayerId player) {
  if (shadow.followers.erase(player) == 0) return;
  std::set<std::string>& followed = by_player_.at(player);
  followed.erase(shadow.id);
  if (followed.empty()) by_player_.erase(player);
}

const std::set<std::string>& Shadows::of(PlayerId player) const {
  static const std::set<std::string> none;
  const auto found = by_player_.find(player);
  return found == by_player_.end() ? none : found->second;
}

std::vector<Shadow*> Shadows::next_few(std::int64_t most) {
  std::vector<Shadow*> few;
  for (auto next = shadows_.upper_bound(last_visited_); std::ssize(few) < std::min(most, size());
       ++next) {
    if (next == shadows_.end()) next = shadows_.begin();
    few.push_back(&next->second);
  }
  if (!few.empty()) last_visited_ = few.back()->id;
  return few;
}

}  // namespace gridhall
