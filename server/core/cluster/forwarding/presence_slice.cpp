#include "server/core/cluster/forwarding/presence_slice.hpp"

namespace gridhall {
namespace {

/// In a proxy's `behind` until the request sets or erases the entry.
constexpr std::int64_t untouched = -1;

Json written_player(const PlayerRow& player) {
  return {player.id, player.name, player.folded_name, player.registered, player.token_hash};
}

PlayerRow player_written_as(const Json& written) {
  return {written.at(0), written.at(1), written.at(2), written.at(3), written.at(4)};
}

/// Returns whether the session has ended since.
bool apply_to_replica(Call& call, Replicas& replicas, const std::string& id, const Json& answer) {
  Connection& connection = call.connection;
  const Progress at = answer.at("at");
  const PlayerId player = connection.player();
  const Session* session = call.rooms.sessions.find(id);
  // Before a session comes here, the notice of a seat has reached those who were signed in.
  const bool sat = answer.contains("sat") && (session == nullptr || answer.contains("player"));
  const bool begins_to_follow =
      !connection.presence.watching.contains(id) && (answer.at("watching") || sat);
  if (session != nullptr && !session->ended()) {
    // It has come to this node since.
    if (begins_to_follow && session->record.seq > at.seq)
      call.rooms.connections.fall_behind(connection, id, at.seq);
    return false;
  }

  Replica& replica = replicas.follow(id);
  replicas.learn(replica, at);
  if (sat) {
    replicas.seat(replica, player, at.seq);
  } else if (begins_to_follow && replica.at.value().seq > at.seq) {
    call.rooms.connections.fall_behind(connection, id, at.seq);
  }
  // A late answer may be from before the player sat down. One to `leave` is at the last `seq` with
  // the seat, where a follower may have begun.
  const auto follower = replica.followers.find(player);
  if (!answer.at("seated") && follower != replica.followers.end() &&
      follower->second < at.seq + (answer.at("stored") ? 1 : 0)) {
    replica.leavers[player] = at.seq;
    replicas.unseat(replica, player);
  }
  return replica.ended();
}

}  // namespace

Json slice_of(const Presence& presence, const std::string& about) {
  return {{"player", written_player(presence.player)},
          {"current", presence.current},
          {"tournament", presence.tournament},
          {"watching", presence.watching.contains(about)}};
}

Presence presence_from(const Json& slice, const std::string& about) {
  Presence presence{.player = player_written_as(slice.at("player")),
                    .admitted = true,
                    .current = slice.at("current"),
                    .behind = {{about, untouched}},
                    .tournament = slice.at("tournament")};
  if (slice.at("watching")) presence.watching.insert(about);
  return presence;
}

void describe_changes(const Call& call, const std::string& about, Json& answer) {
  const Presence& presence = call.connection.presence;
  answer["watching"] = presence.watching.contains(about);
  const std::unique_ptr<HeldOutput>& held = call.connection.held;
  if (const Presence* before = held ? held->presence_before.get() : nullptr) {
    if (before->player.id != presence.player.id) {
      answer["player"] = written_player(presence.player);
      answer["token"] = presence.token;
    }
    if (before->current != presence.current) answer["current"] = presence.current;
    if (before->tournament != presence.tournament) answer["tournament"] = presence.tournament;
    const auto behind = presence.behind.find(about);
    if (behind == presence.behind.end()) {
      answer["behind"] = nullptr;
    } else if (behind->second != untouched) {
      answer["behind"] = behind->second;
    }
  }
  if (const Session* session = call.rooms.sessions.find(about)) {
    const bool seated = session->record.seat_of(call.player()).has_value();
    answer["at"] = progress_before_news(*session);
    answer["seated"] = seated;
    const std::string& command = call.envelope.request.command;
    if (seated && (command == "join" || command == "accept")) answer["sat"] = true;
  }
}

void apply_changes(Call& call, Replicas& replicas, const std::string& about, const Json& answer) {
  Connections& connections = call.rooms.connections;
  Connection& connection = call.connection;
  if (answer.contains("player"))
    call.rooms.players.switch_player(connection, player_written_as(answer.at("player")),
                                     answer.at("token"));
  if (answer.contains("player") && !answer.contains("at")) replicas.take_early_seatings(connection);
  const bool ended = answer.contains("at") && apply_to_replica(call, replicas, about, answer);
  connections.set_watching(connection, about, answer.at("watching") && !ended);
  if (answer.contains("current")) connections.edit(connection).current = answer.at("current");
  if (answer.contains("tournament"))
    connections.edit(connection).tournament = answer.at("tournament");
  if (const auto behind = answer.find("behind"); behind != answer.end()) {
    if (behind->is_null()) {
      connections.edit(connection).behind.erase(about);
    } else {
      connections.edit(connection).behind[about] = *behind;
    }
  }
}

}  // namespace gridhall
