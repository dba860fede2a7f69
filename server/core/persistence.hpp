#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// The store keeps all games' assets together.
inline std::string stored_asset_id(const GameType& type, const std::string& id) {
  return fmt::format("{}/{}", type.name(), id);
}

/// Keeps memory and the store in step: saves sessions into each round, lets output and turns go
/// once it is stored, and on a failure starts again from the store, just as after a restart.
class Persistence final : public Journal::Listener {
 public:
  /// The hall need not be constructed yet.
  explicit Persistence(Hall& hall) : hall_(hall) {}

  void sealing(Batch& batch) override;
  void committed() override;
  void failed(const StoreError& error) override;
  void reloaded(const LiveSessions& live) override;
  void restored() override;

  /// At start-up, when a damaged store is refused and can still be replaced by a backup.
  void load(const LiveSessions& live);

  /// Starts every wait afresh, with grace on the clocks.
  void resume_sessions();

  /// Called on each wake: probes a failed store, and prunes a sound one.
  void tend();

 private:
  void finish_loading(const LiveSessions& live);
  void prune();
  bool heartbeat_is_due() const;

  Hall& hall_;
  /// The sessions in the round under way, each with its `seq` then.
  std::vector<std::pair<std::string, std::int64_t>> sealed_;
  Time next_probe_;
  Time next_prune_;
  /// The store is held by a lease, which only commits keep.
  bool leased_ = false;
  Time next_heartbeat_;
};

}  // namespace gridhall
