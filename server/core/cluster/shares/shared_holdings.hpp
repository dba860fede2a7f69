#pragma once

#include "server/core/requests/call.hpp"

namespace gridhall {

/// Makes the limits on a player count across nodes. Each owner keeps in the store who holds its
/// sessions and tournaments, and a node reads that before it lets a player have another.
class SharedHoldings final : public RemoteHoldings {
 public:
  using Counts = std::map<PlayerId, Holdings>;

  explicit SharedHoldings(Rooms& rooms) : rooms_(rooms) {}

  Holdings elsewhere(PlayerId player) const override;

  /// Calls `then` as a step of the call, once `elsewhere` is true enough for it.
  void count_for(Call& call, std::function<void()> then);
  /// Keeps up with those for whom games start unasked: seekers and organisers.
  void tend();
  /// False if the last count will do.
  bool needs_count(PlayerId player) const;
  void note(const Counts& counts);

  /// Of a session or a tournament that has come here, or that is about to go.
  void arrived(const std::string& id);
  void leaving(const std::string& id) { move(id, +1); }

  /// Comes before any lease is given up.
  void seal(Batch& batch);
  void failed();

 private:
  struct Count {
    Holdings elsewhere;
    Time at;
  };

  std::vector<HoldingRow> rows_of(const std::string& id) const;
  void describe(const std::string& id, ClusterChanges& changes);
  void move(const std::string& id, int sign);
  bool is_near_a_limit(PlayerId player, bool organising) const;
  void count_with_claim(Call& call, Time give_up, const std::function<void()>& then);

  Rooms& rooms_;
  std::unordered_map<PlayerId, Count> counts_;
  /// Their last owner may have been of a release that keeps no holdings.
  std::set<std::string> arrivals_;
  Claims claims_;
  std::vector<std::pair<std::weak_ptr<Call>, Claims::Claim>> claimants_;
  Time next_count_;
  int counts_under_way_ = 0;
};

}  // namespace gridhall
