#pragma once

#include "tests/server/core/visitor.hpp"

namespace gridhall::world {

/// A director, and registered members who sit at the nodes in turn.
class Club {
 public:
  explicit Club(int nodes = 1, const Settings& settings = {}, std::uint64_t seed = 0);

  /// Opens a tournament of short games of monsters, and has these members enter it.
  void open(const std::string& words, const std::vector<std::string>& entrants);
  Visitor& member(const std::string& name);

  /// A request about the tournament, after which a cluster has time to settle.
  Json ask(Visitor& visitor, const std::string& typed);
  Json direct(const std::string& typed);
  /// "code: message", or "accepted".
  std::string verdict(const std::string& typed) { return verdict(host, typed); }
  std::string verdict(Visitor& visitor, const std::string& typed);

  Json standings() { return direct("standings"); }
  Json line_of(const std::string& name);
  /// Of one round, or of all.
  Json pairings(int round = 0);
  /// As "Ann Bob, Cy", with each table's names in order of the alphabet.
  std::string tables(int round);
  /// Of the game that the member is playing, as they see it; null if there is none.
  Json game_of(const std::string& name);
  /// The member's opponent resigns.
  void win(const std::string& name);
  /// Every node is killed and started again, and everyone comes back.
  void crash();

  World world;
  Visitor host{world};
  std::string id;

 private:
  std::map<std::string, Visitor> members_;
};

}  // namespace gridhall::world
