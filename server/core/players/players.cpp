#include "server/core/players/players.hpp"

#include "engine/names.hpp"
#include "engine/text.hpp"

namespace gridhall {

Players::Players(Runtime& runtime, Journal& journal, Connections& connections, NoticeBoard& notices,
                 Attendance& attendance)
    : runtime_(runtime),
      journal_(journal),
      connections_(connections),
      notices_(notices),
      attendance_(attendance) {
  notices.subscribe("signed_out", [this](const Json& notice) { sign_out_here(notice, 0); });
  notices.subscribe("renamed", [this](const Json& notice) { take_rename(notice); });
  notices.subscribe("hidden", [this](const Json& notice) {
    const PlayerId player = notice.at("player");
    for (const ConnectionId id : connections_.of(player))
      connections_.edit(connections_[id]).hidden = notice.at("hidden");
    if (!connections_.of(player).empty()) note_change(player);
  });
}

void Players::become_new_guest(Connection& connection, const std::string& name) {
  new_players_.spend(connection.address, runtime_.time.now());
  const std::string token = runtime_.secrets.token();
  PlayerRow player{
      .id = runtime_.secrets.id(), .token_hash = sha256_hex(token), .seen = runtime_.host.now()};
  rename(player, name.empty() ? guest_name() : name);
  switch_player(connection, player, token);
  save(player);
}

void Players::switch_player(Connection& connection, const PlayerRow& player,
                            const std::string& token, bool hidden) {
  const PlayerId before = connection.player();
  const bool is_first = !connections_.is_connected(player.id);
  connections_.set_player(connection, player, token);
  connections_.edit(connection).hidden = hidden;
  if (before == player.id) return;
  switched_(connection.id);
  note_departure(before);
  note_change(player.id);
  if (is_first) come_or_go_(player.id);
}

void Players::sign_out(const PlayerRow& player, std::string_view why, ConnectionId except) {
  const Json notice{{"kind", "signed_out"},
                    {"player", player.id},
                    {"token_hash", player.token_hash},
                    {"why", why}};
  sign_out_here(notice, except);
  notices_.tell_others(notice);
}

void Players::sign_out_here(const Json& notice, ConnectionId except) {
  const Connections::Group& group = connections_.of(notice.at("player"));
  for (const ConnectionId id : std::vector(group.rbegin(), group.rend())) {
    Connection& connection = connections_[id];
    // By the time that a notice comes, a connection may have signed in with the new token.
    if (id == except || connection.presence.player.token_hash != text_at(notice, "token_hash"))
      continue;
    switch_player(connection, {}, "");
    connections_.send_event(connection,
                            Json{{"event", "signed_out"}, {"message", notice.at("why")}});
  }
}

void Players::note_departure(PlayerId player) {
  note_change(player);
  if (connections_.of(player).empty()) come_or_go_(player);
}

void Players::note_change(PlayerId player) {
  attendance_.note_change(player);
  update_roster(player);
}

void Players::update_roster(PlayerId player) {
  const Connections::Group& group = connections_.of(player);
  const Presence* presence = group.empty() ? nullptr : &connections_[*group.begin()].presence;
  if (presence == nullptr || presence->hidden) return roster_.erase(Roster::here, player);
  const PlayerRow& row = presence->player;
  roster_.set(Roster::here, {player, row.name, row.registered}, row.folded_name);
}

void Players::failed() {
  roster_.erase_all(Roster::here);
  for (const auto& [id, connection] : connections_) update_roster(connection.player());
}

void Players::set_hidden(PlayerId player, bool hidden) {
  journal_.batch().hidden[player] = hidden;
  notices_.tell_all({{"kind", "hidden"}, {"player", player}, {"hidden", hidden}});
}

void Players::save(PlayerRow player) {
  journal_.batch().players.push_back(seen_now(std::move(player)));
}

/// Storing a row dirties pages all over the store, so once in each period will do. A proxy does not
/// know when its player was last seen.
void Players::keep(const Connection& connection) {
  const Duration period =
      std::clamp(runtime_.settings.retention.value / 8, Duration(1), Duration(600'000));
  const PlayerRow& player = connection.presence.player;
  const bool is_stored =
      !connection.is_proxy() &&
      player.seen.time_since_epoch() / period == runtime_.host.now().time_since_epoch() / period;
  is_stored ? void(seen_now(player)) : save(player);
}

PlayerRow Players::seen_now(PlayerRow player) {
  player.seen = runtime_.host.now();
  for (const ConnectionId id : connections_.of(player.id))
    connections_.edit(connections_[id]).player = player;
  return player;
}

void Players::save_name(const PlayerRow& player, ConnectionId except) {
  save(player);
  spread_name(player, except);
  journal_.batch().cluster.renamed.insert(player.id);
  note_change(player.id);
  notices_.tell_others({{"kind", "renamed"},
                        {"player", player.id},
                        {"name", player.name},
                        {"registered", player.registered}});
}

void Players::save_token(const PlayerRow& player) {
  save(player);
  journal_.batch().cluster.given_new_token.insert(player.id);
}

void Players::take_rename(const Json& notice) {
  const std::string& name = text_at(notice, "name");
  const bool registered = notice.at("registered");
  for (const ConnectionId id : connections_.of(notice.at("player"))) {
    PlayerRow& player = connections_.edit(connections_[id]).player;
    if (player.registered) continue;
    rename(player, name);
    player.registered = registered;
    note_change(player.id);
  }
  spread_name({.id = notice.at("player"), .name = name, .registered = registered}, 0);
  if (registered) evict_guests_named(fold_name(name));
}

void Players::spread_name(const PlayerRow& player, ConnectionId except) {
  const Json event{{"event", "renamed"},
                   {"name", player.name},
                   {"registered", player.registered},
                   {"message", "You are now " + player.name + "."}};
  for (const ConnectionId id : connections_.of(player.id)) {
    Connection& connection = connections_[id];
    if (id != except && connections_.has_room(connection))
      connections_.send_event(connection, event);
  }
  for (const auto& listener : rename_listeners_) listener(player);
}

void Players::evict_guests_named(const std::string& folded_name) {
  for (auto& [id, connection] : connections_) {
    const PlayerRow& player = connection.presence.player;
    if (player.registered || player.folded_name != folded_name) continue;
    PlayerRow guest = player;
    rename(guest, guest_name());
    save_name(guest);
  }
}

PlayerRow Players::up_to_date(PlayerRow stored) const {
  for (const PlayerRow& newer : journal_.unstored().players) {
    if (newer.id == stored.id) stored = newer;
  }
  return stored;
}

Privacy Players::up_to_date(PlayerId player, Privacy stored) const {
  const Batch& newer = journal_.unstored();
  if (const auto hidden = newer.hidden.find(player); hidden != newer.hidden.end())
    stored.hidden = hidden->second;
  for (const auto& [pair, name] : newer.blocks) {
    if (pair.first == player && (stored.blocked[pair.second] = name).empty())
      stored.blocked.erase(pair.second);
  }
  return stored;
}

PlayerId Players::name_owner_now(const std::string& folded_name, PlayerId stored_owner) const {
  for (const PlayerRow& player : journal_.unstored().players) {
    if (player.registered && player.folded_name == folded_name) return player.id;
  }
  return stored_owner;
}

Attendees Players::attendees() const {
  Attendees everyone;
  for (const auto& [id, connection] : connections_) {
    const PlayerRow& player = connection.presence.player;
    if (player.id == 0) continue;
    const auto entry = everyone.try_emplace(
        player.id, Attendee{player.name, player.registered, player.folded_name});
    entry.first->second.addresses.insert(connection.address);
  }
  attendance_.add_those_elsewhere(everyone);
  return everyone;
}

void rename(PlayerRow& player, const std::string& name) {
  player.name = name;
  player.folded_name = fold_name(name);
}

}  // namespace gridhall
