#include "tests/server/world/shared_store.hpp"

#include <algorithm>

namespace gridhall::world {

void SharedStore::open() {
  node_ = ++db_.last_node;
  live_sessions();
}

void SharedStore::close() {
  if (connected_) db_.remove(node_);
}

void SharedStore::commit(const Batch& batch) {
  try {
    transact([&] {
      const Database::Member& member = db_.members.at(node_);
      const std::string objection = member.fence == fence_ ? db_.objection_to(node_, batch) : "";
      if (!objection.empty()) fail(db_.objections.emplace_back(objection));
      renew(batch.cluster.in_touch);
      db_.write(node_, batch);
      on_commit(batch);
    });
  } catch (const StoreError& error) {
    throw StoreError(error.what(), error.maybe_stored() && !batch.changes_nothing());
  }
}

void SharedStore::probe() {
  transact([this] { renew(false); });
}

LiveSessions SharedStore::live_sessions() {
  before_statement();
  if (read_fails()) fail("a read failed");
  const Membership membership = db_.enrol(node_);
  connected_ = true;
  fence_ = membership.fence;
  enrolled_ = db_.timeline.now();

  LiveSessions live = reach().live_sessions();
  live.membership = membership;
  std::erase_if(live.tournaments,
                [this](const TournamentRow& row) { return db_.leases.at(row.id).node != node_; });
  live.records.clear();
  for (const auto& [id, lease] : db_.leases) {
    if (lease.node == node_ && db_.sessions.contains(id))
      live.records.push_back(db_.sessions.at(id).record);
  }
  return live;
}

std::vector<Peer> SharedStore::peers() {
  reach();
  std::vector<Peer> peers;
  peers.reserve(db_.members.size());
  for (const auto& [node, member] : db_.members)
    peers.push_back({node, member.fence, db_.timeline.now() - member.in_touch});
  return peers;
}

void SharedStore::evict_lapsed() {
  if (db_.timeline.now() < enrolled_ + lease_length) return;
  reach();
  std::vector<NodeId> lapsed;
  for (const auto& [node, member] : db_.members) {
    if (node != node_ && member.renewed + lease_length < db_.timeline.now()) lapsed.push_back(node);
  }
  for (const NodeId node : lapsed) db_.remove(node);
}

Adopted SharedStore::adopt(int share, int shares) {
  reach();
  const auto is_on_offer = [&](const auto& entry) {
    const Database::Lease& lease = entry.second;
    return lease.node == 0 &&
           (lease.lot % shares == share || lease.freed + Duration(1'000) < db_.timeline.now());
  };
  Adopted adopted;
  if (std::ranges::none_of(db_.leases, is_on_offer)) return adopted;
  transact([&] {
    renew(false);
    for (auto& entry : db_.leases) {
      if (!is_on_offer(entry)) continue;
      auto& [id, lease] = entry;
      lease.node = node_;
      db_.takeovers += lease.interrupted ? 1 : 0;
      if (db_.sessions.contains(id)) {
        adopted.sessions.push_back({db_.sessions.at(id).record, lease.interrupted});
      } else {
        adopted.tournaments.push_back(sound().contests().tournament(id).value());
      }
    }
  });
  return adopted;
}

std::optional<Fence> SharedStore::owner_of(const std::string& id) {
  reach();
  if (!db_.leases.contains(id)) return std::nullopt;
  const NodeId owner = db_.leases.at(id).node;
  return owner == 0 ? 0 : db_.members.at(owner).fence;
}

std::vector<std::string> SharedStore::finished(const std::vector<std::string>& ids) {
  reach();
  std::vector<std::string> without_lease = ids;
  std::erase_if(without_lease, [this](const std::string& id) { return db_.leases.contains(id); });
  return without_lease;
}

std::int64_t SharedStore::last_serial() {
  reach();
  return db_.last_serial;
}

Notices SharedStore::notices(const std::string& cursor) {
  reach();
  Notices read{.cursor = std::to_string(db_.notices.size())};
  for (std::size_t next = std::stoul(cursor); next < db_.notices.size(); ++next) {
    if (db_.notices[next].first != node_) read.texts.push_back(db_.notices[next].second);
  }
  return read;
}

std::optional<std::string> SharedStore::answer(std::int64_t connection, std::int64_t number) {
  reach();
  const auto found = db_.answers.find({node_, connection});
  if (found == db_.answers.end() || found->second.number != number) return std::nullopt;
  return found->second.sealed;
}

bool SharedStore::claim(const std::string& name) {
  transact([&] { db_.claims.try_emplace(name, node_); });
  return db_.claims.at(name) == node_;
}

std::map<std::string, std::string> SharedStore::moved_on(
    const std::map<std::string, std::int64_t>& seqs) {
  reach();
  std::map<std::string, std::string> records;
  for (const auto& [id, seq] : seqs) {
    const auto found = db_.sessions.find(id);
    if (found == db_.sessions.end()) {
      records[id] = "";
    } else if (found->second.last_seq > seq) {
      records[id] = found->second.record;
    }
  }
  return records;
}

std::vector<std::string> SharedStore::unfinished_sessions_of(PlayerId player) {
  reach();
  std::vector<std::string> records;
  for (const auto& [id, session] : db_.sessions) {
    if (session.players.contains(player) && db_.leases.contains(id))
      records.push_back(session.record);
  }
  return records;
}

std::map<PlayerId, Holdings> SharedStore::holdings_elsewhere(const std::vector<PlayerId>& players) {
  reach();
  std::map<PlayerId, Holdings> counts;
  for (const PlayerId player : players) {
    Holdings& held = counts[player] = {};
    for (const auto& [id, holders] : db_.holdings) {
      if (holders.contains(player) && db_.leases.at(id).node != node_) held.add(holders.at(player));
    }
    for (const auto& [node, member] : db_.members) {
      if (node != node_ && member.analyses.contains(player))
        held.bot_games += member.analyses.at(player);
    }
  }
  return counts;
}

RecordPage SharedStore::unfinished_sessions(std::int64_t offset, int limit) {
  reach();
  std::map<std::int64_t, std::string, std::greater<>> by_serial;
  for (const auto& [id, session] : db_.sessions) {
    if (db_.leases.contains(id)) by_serial[session.serial] = session.record;
  }
  RecordPage page;
  for (const auto& [serial, record] : by_serial) {
    if (page.total++ >= offset && std::ssize(page.records) < limit) page.records.push_back(record);
  }
  return page;
}

std::vector<TournamentRow> SharedStore::tournaments_mentioning(const std::string& text) {
  std::vector<TournamentRow> rows = reach().live_sessions().tournaments;
  std::erase_if(
      rows, [&](const TournamentRow& row) { return row.record.find(text) == std::string::npos; });
  for (TournamentRow& row : rows) row.fixtures.clear();
  return rows;
}

SeekRows SharedStore::offer_seeks(const SeekRows& seeks) {
  if (!seeks.empty()) {
    transact([&] {
      for (const auto& [id, text] : seeks)
        db_.seeks.try_emplace(id, Database::Seek{node_, 0, text});
    });
  }
  reach();
  SeekRows others;
  for (const auto& [id, seek] : db_.seeks) {
    if (seek.node != node_ && seek.taker == 0) others[id] = seek.text;
  }
  return others;
}

SharedStore::Ids SharedStore::withdraw_seeks(const Ids& ids) {
  Ids withdrawn;
  transact([&] {
    for (const std::int64_t id : ids) {
      if (!is_untaken(id)) continue;
      db_.seeks.erase(id);
      withdrawn.push_back(id);
    }
  });
  return withdrawn;
}

bool SharedStore::take_seeks(const Ids& ids) {
  bool taken = false;
  transact([&] {
    taken = std::ranges::all_of(ids, [this](std::int64_t id) { return is_untaken(id); });
    if (!taken) return;
    for (const std::int64_t id : ids) db_.seeks.at(id).taker = node_;
  });
  return taken;
}

void SharedStore::return_seeks(const Ids& ids) {
  transact([&] {
    for (auto& [id, seek] : db_.seeks) {
      if (seek.taker == node_ && std::ranges::count(ids, id) != 0) seek.taker = 0;
    }
  });
}

Store& SharedStore::reach() {
  check_connected();
  if (read_fails()) fail("a read failed");
  return sound();
}

void SharedStore::check_connected() {
  before_statement();
  // Whoever evicts a node also ends its connection.
  if (!connected_ || !db_.members.contains(node_)) fail("the connection to the store is lost");
}

void SharedStore::fail(const std::string& cause, bool maybe_stored) {
  connected_ = false;
  throw StoreError(cause, maybe_stored);
}

void SharedStore::transact(const std::function<void()>& work) {
  check_connected();
  const Fault fault = write_fault();
  if (fault == Fault::none || fault == Fault::unsure_and_stored) work();
  if (fault != Fault::none) fail("a write failed", fault != Fault::refused);
}

void SharedStore::renew(bool in_touch) {
  Database::Member& member = db_.members.at(node_);
  if (member.fence != fence_) fail("this node's lease has lapsed");
  member.renewed = db_.timeline.now();
  if (in_touch) member.in_touch = member.renewed;
}

bool SharedStore::is_untaken(std::int64_t seek) const {
  return db_.seeks.contains(seek) && db_.seeks.at(seek).taker == 0;
}

}  // namespace gridhall::world
