#pragma once

#include "tests/server/world/database.hpp"
#include "tests/server/world/faulty_store.hpp"

namespace gridhall::world {

/// One node's connection to a Database. It behaves as the PostgreSQL store does, down to failing
/// from any fault until `live_sessions`; the tests of leases run against both.
class SharedStore final : public FaultyStore, private ClusterStore {
 public:
  explicit SharedStore(Database& database) : FaultyStore(*database.data), db_(database) {}

  /// Called before each statement, so that other things can happen between two of them.
  std::function<void()> before_statement = [] {};

  /// Of the process that last opened it.
  NodeId node() const { return node_; }

  void open() override;
  void close() override;
  void commit(const Batch& batch) override;
  void probe() override;
  LiveSessions live_sessions() override;
  ClusterStore& cluster() override { return *this; }

 private:
  using Ids = std::vector<std::int64_t>;

  std::vector<Peer> peers() override;
  void evict_lapsed() override;
  Adopted adopt(int share, int shares) override;
  std::optional<Fence> owner_of(const std::string& id) override;
  std::vector<std::string> finished(const std::vector<std::string>& ids) override;
  std::int64_t last_serial() override;
  Notices notices(const std::string& cursor) override;
  std::optional<std::string> answer(std::int64_t connection, std::int64_t number) override;
  bool claim(const std::string& name) override;
  std::map<std::string, std::string> moved_on(
      const std::map<std::string, std::int64_t>& seqs) override;
  std::vector<std::string> unfinished_sessions_of(PlayerId player) override;
  std::map<PlayerId, Holdings> holdings_elsewhere(const std::vector<PlayerId>& players) override;
  RecordPage unfinished_sessions(std::int64_t offset, int limit) override;
  std::vector<TournamentRow> tournaments_mentioning(const std::string& text) override;
  SeekRows offer_seeks(const SeekRows& seeks) override;
  Ids withdraw_seeks(const Ids& ids) override;
  bool take_seeks(const Ids& ids) override;
  void return_seeks(const Ids& ids) override;

  Store& reach() override;
  void check_connected();
  [[noreturn]] void fail(const std::string& cause, bool maybe_stored = false);
  /// Runs `work` unless a fault prevents it. A fault may also hide that it has run.
  void transact(const std::function<void()>& work);
  void renew(bool in_touch);
  bool is_untaken(std::int64_t seek) const;

  Database& db_;
  NodeId node_ = 0;
  Fence fence_ = 0;
  Time enrolled_;
  bool connected_ = false;
};

}  // namespace gridhall::world
