#include "server/core/table/session_record.hpp"

namespace gridhall {
namespace {

constexpr std::array<std::string_view, 3> status_names{"waiting", "playing", "ended"};

Json stored_invitation(const Invitation& invitation) {
  return {{"invitees", invitation.invitees},
          {"expires", invitation.expires.time_since_epoch().count()},
          {"options", invitation.options},
          {"pool", invitation.pool}};
}

Invitation invitation_from(const Json& stored) {
  return {stored.at("invitees"), Time(Duration(stored.at("expires").get<std::int64_t>())),
          stored.at("options"), stored.at("pool")};
}

}  // namespace

void SessionRecord::descend_from(Lineage sources) {
  const bool has_none = sources.forked_from.empty() && sources.rematch_of.empty();
  lineage = has_none ? nullptr : std::make_shared<Lineage>(std::move(sources));
}

std::optional<Seat> SessionRecord::seat_of(PlayerId player) const {
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    if (seats[seat].held() && seats[seat].player == player) return seat;
  }
  return std::nullopt;
}

std::optional<Seat> SessionRecord::seat_kept_for(PlayerId player) const {
  for (Seat seat = 0; invitation && player != 0 && seat < std::ssize(seats); ++seat) {
    if (seats[seat].open() && invitation->invitees.at(seat) == player) return seat;
  }
  return std::nullopt;
}

bool SessionRecord::has_call_off_offer() const {
  return to_move && std::ranges::any_of(seats, &SeatRecord::calls_off);
}

void SessionRecord::rate_in(const std::string& chosen) {
  pool = chosen;
  if (pool.empty()) return;
  for (SeatRecord& seat : seats) seat.liability = Liability::absent;
}

bool SessionRecord::has_only_bots() const {
  return has_bots() &&
         std::ranges::none_of(seats, [](const SeatRecord& seat) { return seat.bot.empty(); });
}

bool SessionRecord::has_bots() const {
  return has_turns &&
         std::ranges::any_of(seats, [](const SeatRecord& seat) { return !seat.bot.empty(); });
}

std::vector<PlayerId> players_seated_in(const SessionRecord& record) {
  std::vector<PlayerId> players;
  for (const SeatRecord& seat : record.seats) {
    if (seat.held()) players.push_back(seat.player);
  }
  return players;
}

std::vector<PlayerId> players_awaited_in(const SessionRecord& record) {
  if (!record.invitation) return {};
  std::vector<PlayerId> players = record.invitation->invitees;
  std::erase_if(players, [&](PlayerId player) { return !record.seat_kept_for(player); });
  return players;
}

Items stored_seat(const SeatRecord& seat) {
  Items stored;
  stored.add(seat.player, seat.bot, seat.name, seat.registered, seat.left,
             seat.taken.time_since_epoch().count());
  if (seat.liability != Liability::liable || seat.self_timed)
    stored.add(static_cast<int>(seat.liability));
  if (seat.self_timed) stored.add(true);
  return stored;
}

SeatRecord seat_from(const Json& stored) {
  return {stored.at(0),
          stored.at(1),
          stored.at(2),
          stored.at(3),
          stored.at(4),
          Time(Duration(stored.at(5).get<std::int64_t>())),
          stored.size() > 6 ? stored[6].get<Liability>() : Liability::liable,
          stored.size() > 7 && stored[7] == true};
}

std::string write_record(const SessionRecord& record) {
  Members stored;
  stored.add("id", record.id)
      .add("serial", record.serial)
      .add("game", record.game)
      .add("creator", record.creator)
      .add("code", record.code)
      .add("seed", record.seed.hex())
      .add("seeded", record.seeded)
      .add("forked_from", record.forked_from())
      .add("has_turns", record.has_turns)
      .add("status", status_name(record.status))
      .add("seq", record.seq)
      .add("turn", record.turn)
      .add("cells", record.footprint.cells)
      .add("pieces", record.footprint.pieces);
  if (record.to_move) stored.add("to_move", *record.to_move);
  if (record.mover_is_out) stored.add("mover_is_out", true);
  if (record.clock.runs()) stored.add("clock", record.clock.options());
  if (!record.result.is_null()) stored.add("result", record.result);
  if (!record.rematch_of().empty()) stored.add("rematch_of", record.rematch_of());
  if (!record.pool.empty()) stored.add("pool", record.pool);
  if (!record.tournament.empty())
    stored.add("tournament", record.tournament).add("fixture", record.fixture);
  if (record.deal_open) stored.add("deal_open", true);
  if (record.invitation) stored.add("invitation", stored_invitation(*record.invitation));
  if (std::ranges::any_of(record.seats, &SeatRecord::call_off_offers)) {
    Items by_seat;
    for (const SeatRecord& seat : record.seats)
      by_seat.add_list(seat.calls_off, int{seat.call_off_offers});
    stored.add("call_off", by_seat);
  }
  if (record.paused) stored.add("paused", true);
  if (record.last_order != 0) {
    Items extras;
    for (const Clock::Extra& extra : record.clock.extras)
      extras.add_list(extra.granted.count(), extra.for_next_move.count());
    stored.add("last_order", record.last_order).add("extras_ms", extras);
  }
  Items banks;
  for (const Duration bank : record.clock.banks) banks.add(bank.count());
  Items seats;
  for (const SeatRecord& seat : record.seats) seats.add(stored_seat(seat));
  return stored.add("banks_ms", banks).add("seats", seats).object();
}

SessionRecord read_record(const std::string& text) {
  const Json stored = Json::parse(text);
  SessionRecord record{.id = stored.at("id"),
                       .serial = stored.at("serial"),
                       .game = stored.at("game"),
                       .creator = stored.at("creator"),
                       .code = stored.at("code"),
                       .seed = Seed::from_hex(text_at(stored, "seed")).value(),
                       .seeded = stored.at("seeded"),
                       .pool = stored.value("pool", ""),
                       .tournament = stored.value("tournament", ""),
                       .fixture = stored.value("fixture", 0),
                       .deal_open = stored.value("deal_open", false),
                       .has_turns = stored.at("has_turns"),
                       .status = status_named(text_at(stored, "status")),
                       .seq = stored.at("seq"),
                       .turn = stored.at("turn"),
                       .to_move = optional_at<Seat>(stored, "to_move"),
                       .mover_is_out = stored.value("mover_is_out", false),
                       .paused = stored.value("paused", false),
                       .last_order = stored.value("last_order", 0),
                       .clock = Clock::from_options(stored.value("clock", Json::object()), 0),
                       .footprint = {stored.at("cells"), stored.at("pieces")},
                       .result = stored.value("result", Json())};
  record.descend_from({stored.at("forked_from"), stored.value("rematch_of", "")});
  for (const Json& bank : stored.at("banks_ms")) {
    record.clock.banks.emplace_back(bank.get<std::int64_t>());
  }
  for (const Json& extra : stored.value("extras_ms", Json::array())) {
    record.clock.extras.push_back(
        {Duration(extra.at(0).get<std::int64_t>()), Duration(extra.at(1).get<std::int64_t>())});
  }
  for (const Json& seat : stored.at("seats")) record.seats.push_back(seat_from(seat));
  if (const Json* invitation = member_of(stored, "invitation"))
    record.invitation = std::make_shared<Invitation>(invitation_from(*invitation));
  for (Seat seat = 0; const Json& stand : stored.value("call_off", Json::array())) {
    record.seats.at(seat).calls_off = stand.at(0);
    record.seats.at(seat++).call_off_offers = stand.at(1);
  }
  return record;
}

std::string_view status_name(Status status) { return status_names.at(static_cast<int>(status)); }

Status status_named(std::string_view name) {
  return static_cast<Status>(std::ranges::find(status_names, name) - status_names.begin());
}

}  // namespace gridhall
