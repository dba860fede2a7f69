#include "server/store/sql/sql_store.hpp"

namespace gridhall::sql {

std::optional<PlayerRow> SqlStore::player(const std::string& token_hash) {
  return db_.one<PlayerRow>("SELECT * FROM players WHERE token_hash = $1", token_hash);
}

std::optional<PlayerRow> SqlStore::player_with_id(PlayerId id) {
  return db_.one<PlayerRow>("SELECT * FROM players WHERE id = $1", id);
}

PlayerId SqlStore::name_owner(const std::string& folded_name) {
  return db_.number("SELECT id FROM players WHERE registered AND folded_name = $1", folded_name);
}

Privacy SqlStore::privacy(PlayerId player) {
  // One statement, since every sign-in asks.
  Privacy privacy{
      .blocked = db_.map<PlayerId>("SELECT blocked, name FROM blocks WHERE player = $1 UNION ALL "
                                   "SELECT 0, '' FROM hidden_players WHERE player = $1",
                                   player)};
  privacy.hidden = privacy.blocked.erase(0) != 0;
  return privacy;
}

std::vector<KeyRow> SqlStore::keys(const std::string& key_hash, PlayerId player) {
  if (player == 0) {
    return db_.all<KeyRow>(
        "SELECT * FROM request_keys WHERE key_hash = $1 ORDER BY player LIMIT $2", key_hash,
        most_keys_read);
  }
  return db_.all<KeyRow>("SELECT * FROM request_keys WHERE key_hash = $1 AND player = $2", key_hash,
                         player);
}

std::vector<PlayerId> SqlStore::next_old_guests(Time cutoff, int limit) {
  std::vector<PlayerId> ids;
  const auto add = [&](const Row& row) {
    last_old_guest_ = row.as<std::pair<Time, PlayerId>>();
    ids.push_back(last_old_guest_.second);
  };
  db_.each(add,
           "SELECT seen, id FROM players WHERE NOT registered AND seen >= $1 AND seen < $3 AND "
           "(seen > $1 OR id > $2) ORDER BY seen, id LIMIT $4",
           last_old_guest_.first, last_old_guest_.second, cutoff, limit);
  if (std::ssize(ids) < limit) last_old_guest_ = {};
  return ids;
}

void SqlStore::write_keys_and_bans(const Batch& batch) {
  // One statement may write a row only once.
  std::map<std::pair<std::string_view, PlayerId>, std::pair<Time, Blob>> latest;
  for (const KeyRow& row : batch.keys) latest[{row.key_hash, row.player}] = {row.at, {row.sealed}};
  db_.run_over(latest,
               "INSERT INTO request_keys SELECT * FROM unnest($1, $2, $3, $4) ON CONFLICT "
               "(key_hash, player) DO UPDATE SET at = excluded.at, sealed = excluded.sealed");
  for (const auto& [subject, ban] : batch.bans) {
    if (ban.empty()) {
      db_.run("DELETE FROM bans WHERE subject = $1", subject);
    } else {
      db_.run("INSERT INTO bans VALUES ($1, $2) ON CONFLICT (subject) DO UPDATE SET ban = $2",
              subject, ban);
    }
  }
}

void SqlStore::write_privacy(const Batch& batch) {
  for (const auto& [player, hidden] : batch.hidden) {
    db_.run(hidden ? "INSERT INTO hidden_players VALUES ($1) ON CONFLICT DO NOTHING"
                   : "DELETE FROM hidden_players WHERE player = $1",
            player);
  }
  for (const auto& [pair, name] : batch.blocks) {
    if (name.empty()) {
      db_.run("DELETE FROM blocks WHERE player = $1 AND blocked = $2", pair.first, pair.second);
    } else {
      db_.run(
          "INSERT INTO blocks VALUES ($1, $2, $3) ON CONFLICT (player, blocked) DO UPDATE "
          "SET name = $3",
          pair.first, pair.second, name);
    }
  }
}

SeatChanges::SeatChanges(const Batch& batch) {
  std::map<std::pair<std::string_view, PlayerId>, const SeatRow*> latest;
  for (const SeatRow& seat : batch.seats) latest[{seat.session, seat.player}] = &seat;
  for (const auto& [key, seat] : latest) (seat->vacated ? vacated : taken).push_back(*seat);
}

void add_assets(Database& database, const Assets& assets) {
  for (const auto& [id, bytes] : assets) {
    if (database.number("SELECT count(*) FROM assets WHERE id = $1", id) == 0)
      database.run("INSERT INTO assets VALUES ($1, $2)", id, Blob{bytes});
  }
}

}  // namespace gridhall::sql
