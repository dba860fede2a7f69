#pragma once

#include <functional>

#include "server/store/store.hpp"

namespace gridhall::world {

enum class Fault {
  none,
  /// As a full disk does: the write is known not to have happened.
  refused,
  /// As a failed sync does: the caller cannot tell these two apart.
  unsure_and_lost,
  unsure_and_stored,
};

/// A store in memory that fails when it is told to.
class FaultyStore : public Store {
 public:
  explicit FaultyStore(Store& sound) : sound_(sound) {}

  /// Asked before each write and each read.
  std::function<Fault()> write_fault = [] { return Fault::none; };
  std::function<bool()> read_fails = [] { return false; };
  /// Told of each batch that takes effect.
  std::function<void(const Batch&)> on_commit = [](const Batch& /*batch*/) {};

  /// The same data, with no faults.
  Store& sound() { return sound_; }

  /// As a server's process begins and ends in good order.
  virtual void open() {}
  virtual void close() {}

  void commit(const Batch& batch) override {
    const Fault fault = write_fault();
    if (fault == Fault::none || fault == Fault::unsure_and_stored) {
      sound_.commit(batch);
      on_commit(batch);
    }
    if (fault != Fault::none) throw StoreError("a write failed", fault != Fault::refused);
  }
  void probe() override {
    if (write_fault() != Fault::none) throw StoreError("a write failed");
  }
  bool prune(const Cutoffs& cutoffs) override { return reach().prune(cutoffs); }
  Assets keep_assets(const Assets& current) override { return reach().keep_assets(current); }
  std::optional<std::string> asset(const std::string& id) override { return reach().asset(id); }
  LiveSessions live_sessions() override { return reach().live_sessions(); }
  std::optional<SessionRow> session_part(const std::string& id, std::int64_t from,
                                         int most) override {
    return reach().session_part(id, from, most);
  }
  std::vector<std::string> list(const ListQuery& query) override { return reach().list(query); }
  std::vector<std::string> ended_sessions(PlayerId player, int limit) override {
    return reach().ended_sessions(player, limit);
  }
  std::vector<EventRow> events(const std::string& session, std::int64_t since, int limit) override {
    return reach().events(session, since, limit);
  }
  std::optional<PlayerRow> player(const std::string& hash) override { return reach().player(hash); }
  std::optional<PlayerRow> player_with_id(PlayerId id) override {
    return reach().player_with_id(id);
  }
  PlayerId name_owner(const std::string& name) override { return reach().name_owner(name); }
  Privacy privacy(PlayerId player) override { return reach().privacy(player); }
  std::vector<KeyRow> keys(const std::string& hash, PlayerId player) override {
    return reach().keys(hash, player);
  }

  ContestStore& contests() override { return reach().contests(); }
  ArenaStore& arenas() override { return reach().arenas(); }

 protected:
  virtual Store& reach() {
    if (read_fails()) throw StoreError("a read failed");
    return sound_;
  }

 private:
  Store& sound_;
};

}  // namespace gridhall::world
