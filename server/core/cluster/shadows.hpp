#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include "server/core/cluster/glance.hpp"

namespace gridhall {

/// What this node's connections have been told of a session that it does not own.
struct Shadow {
  std::string id;
  /// Empty until anything is known.
  std::optional<Glance> at;
  /// The seated players whose connections here get its events, each since some `seq`. Change it
  /// only through `Shadows`.
  std::map<PlayerId, std::int64_t> followers;
  /// The `seq` at which followers left, since the notice of their seating may come later.
  std::map<PlayerId, std::int64_t> leavers;
  /// Who owned it when last heard of, or 0.
  Fence owner = 0;
  bool listening = false;
  /// When it was last known to be up to date, and when it was last of use.
  Time checked;
  Time used;

  bool ended() const { return at && at->ended; }
};

class Shadows {
 public:
  Shadow* find(const std::string& id);
  Shadow& find_or_add(const std::string& id);
  void remove(Shadow& shadow);
  std::int64_t size() const { return std::ssize(shadows_); }

  void add_follower(Shadow& shadow, PlayerId player, std::int64_t since);
  void remove_follower(Shadow& shadow, PlayerId player);
  /// The sessions that the player follows. Some may have just ended.
  const std::set<std::string>& of(PlayerId player) const;

  /// Up to `most` of them, going on from where the last call stopped.
  std::vector<Shadow*> next_few(std::int64_t most);

  /// Those to compare with the store at once. Some may have gone.
  std::set<std::string> unsure;
  /// Whether a comparison is under way.
  bool checking = false;
  Time next_sweep;

 private:
  std::map<std::string, Shadow> shadows_;
  std::unordered_map<PlayerId, std::set<std::string>> by_player_;
  std::string last_visited_;
};

}  // namespace gridhall
