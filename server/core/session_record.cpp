#include "server/core/session_record.hpp"

namespace gridhall {
namespace {

constexpr std::array<std::string_view, 3> status_names{"waiting", "playing", "ended"};

}  // namespace

std::optional<Seat> SessionRecord::seat_of(PlayerId player) const {
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    if (seats[seat].held() && seats[seat].player == player) return seat;
  }
  return std::nullopt;
}

bool SessionRecord::has_bots() const {
  return has_turns &&
         std::ranges::any_of(seats, [](const SeatRecord& seat) { return !seat.bot.empty(); });
}

Json stored_seat(const SeatRecord& seat) {
  return {seat.player,     seat.bot,  seat.name,
          seat.registered, seat.left, seat.taken.time_since_epoch().count()};
}

SeatRecord seat_from(const Json& stored) {
  return {stored.at(0), stored.at(1), stored.at(2),
          stored.at(3), stored.at(4), Time(Duration(stored.at(5).get<std::int64_t>()))};
}

std::string write_record(const SessionRecord& record) {
  Json stored;
  stored["id"] = record.id;
  stored["serial"] = record.serial;
  stored["game"] = record.game;
  stored["creator"] = record.creator;
  stored["code"] = record.code;
  stored["seed"] = record.seed.hex();
  stored["seeded"] = record.seeded;
  stored["forked_from"] = record.forked_from;
  if (!record.pool.empty()) stored["pool"] = record.pool;
  if (!record.tournament.empty()) {
    stored["tournament"] = record.tournament;
    stored["fixture"] = record.fixture;
  }
  stored["has_turns"] = record.has_turns;
  stored["status"] = status_name(record.status);
  stored["seq"] = record.seq;
  stored["turn"] = record.turn;
  stored["to_move"] = or_null(record.to_move);
  stored["clock"] = record.clock.options();
  stored["cells"] = record.footprint.cells;
  stored["pieces"] = record.footprint.pieces;
  stored["result"] = record.result;
  Json& banks = stored["banks_ms"] = Json::array();
  for (const Duration bank : record.clock.banks) banks.push_back(bank.count());
  Json& seats = stored["seats"] = Json::array();
  for (const SeatRecord& seat : record.seats) seats.push_back(stored_seat(seat));
  return to_line(stored);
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
                       .forked_from = stored.at("forked_from"),
                       .pool = stored.value("pool", ""),
                       .tournament = stored.value("tournament", ""),
                       .fixture = stored.value("fixture", 0),
                       .has_turns = stored.at("has_turns"),
                       .status = status_named(text_at(stored, "status")),
                       .seq = stored.at("seq"),
                       .turn = stored.at("turn"),
                       .to_move = optional_at<Seat>(stored, "to_move"),
                       .clock = Clock::from_options(stored.at("clock"), 0),
                       .footprint = {stored.at("cells"), stored.at("pieces")},
                       .result = stored.at("result")};
  for (const Json& bank : stored.at("banks_ms")) {
    record.clock.banks.emplace_back(bank.get<std::int64_t>());
  }
  for (const Json& seat : stored.at("seats")) record.seats.push_back(seat_from(seat));
  return record;
}

std::string_view status_name(Status status) { return status_names.at(static_cast<int>(status)); }

Status status_named(std::string_view name) {
  return static_cast<Status>(std::ranges::find(status_names, name) - status_names.begin());
}

}  // namespace gridhall
