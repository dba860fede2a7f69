#pragma once

#include "server/core/cluster/peers/peers.hpp"
#include "server/core/cluster/replicas/replicas.hpp"
#include "server/core/cluster/shares/shared_holdings.hpp"

namespace gridhall {

/// Sessions and tournaments as their leases come to this node and go from it.
class Handover {
 public:
  Handover(Rooms& rooms, Messenger& messenger, const Peers& peers, Replicas& replicas,
           SharedHoldings& holdings);

  void adopt(const Adopted& adopted);
  /// How many sessions it has adopted that others gave with `hand_over`.
  std::int64_t received() const { return received_; }

  /// In the next round.
  void give_up(const std::string& id) { leaving_.insert(id); }
  void give_everything_up();
  /// While a round is sealed: gives the sessions to one node, which goes on with their clocks.
  void hand_over(const std::vector<const Session*>& sessions, Lot lot, ClusterChanges& changes);

  /// Lets go of what is leaving, once its last rows are in the batch.
  void seal(ClusterChanges& changes);
  void failed() { leaving_.clear(); }

 private:
  /// A session's clock as its last owner left it.
  struct HandedClock {
    std::int64_t seq = 0;
    /// Negative during a grace.
    Duration used{};
    Time noticed;
  };

  void take_clocks(const Json& notice);
  void log_adoption(std::string_view deed, const std::vector<std::string>& ids);

  Rooms& rooms_;
  const Peers& peers_;
  Replicas& replicas_;
  SharedHoldings& holdings_;
  std::set<std::string> leaving_;
  std::map<std::string, HandedClock> clocks_;
  std::int64_t received_ = 0;
};

}  // namespace gridhall
