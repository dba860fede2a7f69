#include "tests/server/world/database.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridhall::world {
namespace {

/// The sessions and tournaments that the batch writes.
std::map<std::string, std::pair<std::int64_t, Status>> serials_and_statuses(const Batch& batch) {
  std::map<std::string, std::pair<std::int64_t, Status>> written;
  for (const SessionRow& row : batch.sessions) written[row.id] = {row.serial, row.status};
  for (const TournamentRow& row : batch.tournaments) written[row.id] = {row.serial, row.status};
  return written;
}

void drop_claims_and_seeks(Database& database, NodeId node) {
  std::erase_if(database.claims, [node](const auto& claim) { return claim.second == node; });
  std::erase_if(database.seeks, [node](const auto& seek) { return seek.second.node == node; });
  for (auto& [id, seek] : database.seeks) {
    if (seek.taker == node) seek.taker = 0;
  }
}

void write_leases(Database& database, NodeId node, const Batch& batch) {
  for (const auto& [id, written] : serials_and_statuses(batch)) {
    database.last_serial = std::max(database.last_serial, written.first);
    if (written.second == Status::ended) {
      database.leases.erase(id);
      database.holdings.erase(id);
    } else if (!database.leases.contains(id)) {
      database.leases[id] = {node, database.draw_lot()};
    }
  }
  for (const std::string& id : batch.cluster.released) {
    const auto lease = database.leases.find(id);
    if (lease == database.leases.end() || lease->second.node != node) continue;
    const bool just_begun = std::ranges::any_of(
        batch.events, [&](const EventRow& event) { return event.session == id && event.seq == 1; });
    lease->second = {0, lease->second.lot, database.timeline.now(), !just_begun};
  }
  for (const auto& [id, lot] : batch.cluster.lots) {
    std::int64_t& drawn = database.leases.at(id).lot;
    drawn += lot.share - drawn % lot.shares;
    ++database.handovers;
  }
  for (const HoldingRow& row : batch.cluster.holdings) database.holdings.erase(row.lease);
  for (const HoldingRow& row : batch.cluster.holdings)
    database.holdings[row.lease][row.player] = row.amount;
}

/// A stored name or token is replaced only if the batch says that it has changed.
std::vector<PlayerRow> merged_players(Store& data, const Batch& batch) {
  std::vector<PlayerRow> rows = batch.players;
  for (PlayerRow& row : rows) {
    const std::optional<PlayerRow> old = data.player_with_id(row.id);
    if (!old) continue;
    const bool has_new_token = batch.cluster.given_new_token.contains(row.id);
    if (!has_new_token) row.token_hash = old->token_hash;
    if (batch.cluster.renamed.contains(row.id) && (!old->registered || has_new_token)) continue;
    row = {row.id, old->name, old->folded_name, old->registered, row.token_hash, row.seen};
  }
  return rows;
}

void write_changes(Database& database, NodeId node, const ClusterChanges& changes) {
  for (const std::string& notice : changes.notices) database.notices.emplace_back(node, notice);
  auto& attendance = database.members.at(node).attendance;
  for (const auto& [player, entry] : changes.attendance) {
    if ((attendance[player] = entry).empty()) attendance.erase(player);
    database.members.at(node).analyses.erase(player);
  }
  database.members.at(node).analyses.insert(changes.analyses.begin(), changes.analyses.end());
  for (const AnswerRow& row : changes.answers) {
    AnswerRow& kept = database.answers[{row.gateway, row.connection}];
    if (kept.number < row.number) kept = row;
  }
  for (const std::string& name : changes.ended_claims) {
    const auto claim = database.claims.find(name);
    if (claim != database.claims.end() && claim->second == node) database.claims.erase(claim);
  }
  for (const std::int64_t id : changes.matched_seeks) database.seeks.erase(id);
}

}  // namespace

Membership Database::enrol(NodeId node) {
  if (!members.contains(node)) {
    int slot = 0;
    while (std::ranges::any_of(members, [&](const auto& row) { return row.second.slot == slot; }))
      ++slot;
    members[node] = {.slot = slot, .in_touch = timeline.now()};
  }
  Member& member = members.at(node);
  member = {++last_fence, member.slot, timeline.now(), member.in_touch};
  drop_claims_and_seeks(*this, node);

  Membership membership{node, member.fence, member.slot, fmt::format("world{}", restarts),
                        std::to_string(notices.size())};
  for (const auto& [id, other] : members) {
    for (const auto& [player, entry] : other.attendance)
      membership.attendance.push_back({player, other.fence, entry});
  }
  return membership;
}

void Database::restart() {
  ++restarts;
  for (auto& [id, member] : members) member.fence = ++last_fence;
}

void Database::remove(NodeId node) {
  members.erase(node);
  drop_claims_and_seeks(*this, node);
  for (auto& [id, lease] : leases) {
    if (lease.node == node) lease = {0, lease.lot, timeline.now(), true};
  }
}

std::string Database::objection_to(NodeId node, const Batch& batch) const {
  const auto written = serials_and_statuses(batch);
  for (const auto& [id, state] : written) {
    const auto lease = leases.find(id);
    if (lease != leases.end() && lease->second.node != node)
      return fmt::format("a node wrote {} without its lease", id);
  }
  for (const HoldingRow& row : batch.cluster.holdings) {
    if (written.contains(row.lease) ? written.at(row.lease).second == Status::ended
                                    : !leases.contains(row.lease))
      return fmt::format("a node wrote holdings of {}, which has no lease", row.lease);
  }
  for (const EventRow& event : batch.events) {
    const auto session = sessions.find(event.session);
    if (session != sessions.end() && event.seq <= session->second.last_seq)
      return fmt::format("a node wrote event {} of {} again", event.seq, event.session);
  }
  for (const PlayerRow& row : batch.players) {
    const PlayerId owner = row.registered ? data->name_owner(row.folded_name) : 0;
    if (owner != 0 && owner != row.id) return fmt::format("{} was registered twice", row.name);
  }
  return "";
}

void Database::write(NodeId node, const Batch& batch) {
  if (batch.changes_nothing()) return;
  write_leases(*this, node, batch);
  write_changes(*this, node, batch.cluster);
  for (const SessionRow& row : batch.sessions) {
    sessions[row.id].serial = row.serial;
    sessions[row.id].record = row.record;
  }
  for (const EventRow& event : batch.events) sessions[event.session].last_seq = event.seq;
  for (const SeatRow& seat : batch.seats) sessions[seat.session].players.insert(seat.player);
  if (batch.players.empty()) return data->commit(batch);
  Batch merged = batch;
  merged.players = merged_players(*data, batch);
  data->commit(merged);
}

}  // namespace gridhall::world
