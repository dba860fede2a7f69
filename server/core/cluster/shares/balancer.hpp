#pragma once

#include "server/core/cluster/forwarding/proxies.hpp"
#include "server/core/cluster/shares/handover.hpp"

namespace gridhall {

/// Gets a node that has joined its share of the sessions. Only a newcomer asks, only for sessions
/// from before it came, and only until it has the mean, so nothing goes to and fro.
class Balancer {
 public:
  Balancer(Rooms& rooms, Messenger& messenger, const Peers& peers, const Proxies& proxies,
           Handover& handover);

  /// Makes this node a newcomer.
  void begin() { quest_ = Quest(); }
  /// After each poll.
  void tend(std::int64_t last_serial);
  /// Gives other newcomers what they have asked for.
  void seal(ClusterChanges& changes);

 private:
  struct Quest {
    std::optional<std::int64_t> last_serial;
    Time next;
    std::int64_t received = 0;
    int fruitless_rounds = 0;
  };

  struct Plea {
    Lot lot;
    std::int64_t last_serial = 0;
    std::int64_t most = 0;
    /// The giver goes no lower, whatever it has given since the newcomer last heard from it.
    std::int64_t keep = 0;
  };

  /// Returns false if the node has its share.
  bool ask(std::int64_t last_serial);
  void hear(const Json& message);
  std::vector<const Session*> choose(const Plea& plea);

  Rooms& rooms_;
  Messenger& messenger_;
  const Peers& peers_;
  const Proxies& proxies_;
  Handover& handover_;
  std::optional<Quest> quest_;
  /// One for each round. Another that comes meanwhile is made again.
  std::optional<Plea> plea_;
};

}  // namespace gridhall
