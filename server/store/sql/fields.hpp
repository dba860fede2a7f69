#pragma once

#include <concepts>
#include <string_view>
#include <tuple>

#include "server/store/cluster_store.hpp"

// The columns that a value takes up, in order, both as a statement's result and as its parameter.
namespace gridhall::sql {

/// A parameter that is bytes rather than text.
struct Blob {
  std::string_view bytes;
};

template <typename Value, typename Kind>
concept Is = std::same_as<const Value, const Kind>;

auto fields(Is<PlayerRow> auto& row) {
  return std::tie(row.id, row.name, row.folded_name, row.registered, row.token_hash, row.seen);
}
auto fields(Is<SessionRow> auto& row) {
  return std::tie(row.serial, row.id, row.game, row.status, row.listed, row.changed, row.asset,
                  row.record, row.game_head);
}
auto fields(Is<EventRow> auto& row) {
  return std::tie(row.session, row.seq, row.turn, row.line, row.secrets, row.receipt);
}
auto fields(Is<RatingRow> auto& row) {
  return std::tie(row.pool, row.name, row.rating.value, row.rating.deviation, row.rating.volatility,
                  row.tally.wins, row.tally.draws, row.tally.losses, row.last_game);
}
auto fields(Is<RatedGameRow> auto& row) {
  return std::tie(row.serial, row.pool, row.name, row.session, row.at, row.opponents, row.points,
                  row.score, row.rating_before, row.rating_after);
}
auto fields(Is<TournamentRow> auto& row) {
  return std::tie(row.serial, row.id, row.status, row.changed, row.record);
}
auto fields(Is<ArenaRow> auto& row) {
  return std::tie(row.id, row.organiser, row.created, row.due, row.summary);
}
auto fields(Is<Compressed> auto& item) { return std::tie(item.bytes, item.full_size); }
auto fields(Is<AnswerRow> auto& row) {
  return std::tuple(row.gateway, row.connection, row.number, Blob{row.sealed});
}
auto fields(Is<KeyRow> auto& row) { return std::tie(row.key_hash, row.player, row.at, row.sealed); }
auto fields(Is<SeatRow> auto& row) { return std::tie(row.player, row.session); }
auto fields(Is<AttendanceRow> auto& row) { return std::tie(row.player, row.fence, row.text); }
auto fields(Is<Lot> auto& lot) { return std::tie(lot.share, lot.shares); }
auto fields(Is<Holdings> auto& held) {
  return std::tie(held.sessions, held.bot_games, held.cells, held.tournaments);
}
auto fields(Is<HoldingRow> auto& row) {
  return std::tuple_cat(std::tie(row.lease, row.player), fields(row.amount));
}
auto fields(Is<Peer> auto& row) { return std::tie(row.node, row.fence, row.silent_for); }

/// A pair, such as an entry of a map, has those of both its parts. Anything else is one column.
auto fields(auto& value) {
  if constexpr (requires { value.second; }) {
    return std::tuple_cat(fields(value.first), fields(value.second));
  } else {
    return std::tie(value);
  }
}

}  // namespace gridhall::sql
