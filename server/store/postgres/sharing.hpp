#pragma once

#include "server/store/postgres/lease.hpp"
#include "server/store/sql/contests.hpp"

namespace gridhall::postgres {

/// What nodes tell and ask each other through the store.
class Sharing final : public ClusterStore {
 public:
  Sharing(Database& database, Lease& lease, sql::Contests& contests)
      : db_(database), lease_(lease), contests_(contests) {}

  /// Inside a transaction.
  void write(const ClusterChanges& changes);
  /// Returns how many rows went.
  int prune(int budget);
  /// Fills in what the lease does not know.
  void complete(Membership& membership);

  std::vector<Peer> peers() override;
  void evict_lapsed() override { lease_.evict_lapsed(); }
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
  std::vector<std::int64_t> withdraw_seeks(const std::vector<std::int64_t>& ids) override;
  bool take_seeks(const std::vector<std::int64_t>& ids) override;
  void return_seeks(const std::vector<std::int64_t>& ids) override;

 private:
  void write_holdings(const std::vector<HoldingRow>& rows);

  Database& db_;
  Lease& lease_;
  sql::Contests& contests_;
};

}  // namespace gridhall::postgres
