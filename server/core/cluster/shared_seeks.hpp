#pragma once

#include "server/core/cluster/peers/peers.hpp"
#include "server/core/cluster/shares/shared_holdings.hpp"

namespace gridhall {

/// Seeks across nodes. Each node offers its own in the store and works out the same tables from
/// all of them. It starts those whose first seeker is its own, once the store has given it every
/// seat.
class SharedSeeks {
 public:
  SharedSeeks(Rooms& rooms, Messenger& messenger, const Peers& peers, SharedHoldings& holdings);

  void match();
  /// Takes the offers of the call's connection back, and gives `then` the number that another node
  /// had already matched.
  void withdraw(Call& call, std::function<void(std::int64_t)> then);
  void failed() {
    offers_.clear();
    under_way_ = false;
  }

 private:
  struct Offer {
    /// With its time by the calendar, which nodes have in common.
    Seeker seeker;
    /// When it was last ready to be paired.
    Time wanted;
  };

  SeekRows renew_offers(Time now);
  std::vector<Table> own_tables(const SeekRows& others, Time ready);
  void take_tables(std::vector<Table> tables);
  bool start_game(const Table& table);

  Rooms& rooms_;
  Messenger& messenger_;
  const Peers& peers_;
  SharedHoldings& holdings_;
  std::map<std::int64_t, Offer> offers_;
  bool under_way_ = false;
  Time next_;
};

}  // namespace gridhall
