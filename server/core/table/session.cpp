#include "server/core/table/session.hpp"

namespace gridhall {

void Session::open() {
  for (Seat seat = 0; seat < std::ssize(record.seats); ++seat) {
    if (!record.seats[seat].open()) announce_seat(seat);
  }
  start_if_full();
}

Seat Session::sit(const PlayerRow& player) {
  // Someone who comes back to an open grid gets their old seat.
  auto place = record.has_turns ? std::ranges::find_if(record.seats, &SeatRecord::open)
                                : std::ranges::find(record.seats, player.id, &SeatRecord::player);
  if (record.invitation) place = record.seats.begin() + record.seat_kept_for(player.id).value();
  if (place == record.seats.end()) {
    game->add_seat();
    place = record.seats.emplace(place);
  }
  *place = SeatRecord::for_player(player);
  const auto seat = static_cast<Seat>(place - record.seats.begin());
  announce_seat(seat);
  start_if_full();
  return seat;
}

void Session::leave(Seat seat) {
  if (record.invitation) return close("cancelled");
  announce({"left", {{"seat", seat}}});
  if (!record.has_turns) {
    record.seats[seat].left = true;
    return;
  }
  const bool was_creator = std::exchange(record.seats[seat], {}).player == record.creator;
  if (was_creator && std::ranges::none_of(record.seats, &SeatRecord::held)) close("cancelled");
}

void Session::decline(Seat seat, const std::string& reason) {
  Members& event = announce({"declined", {{"seat", seat}}}).event;
  if (!reason.empty()) event.add("reason", reason);
  close("declined");
}

Members Session::move(Seat seat, const Request& request, Duration used,
                      const std::string& fingerprint) {
  return conclude(game->move(seat, request), seat, used, fingerprint);
}

void Session::time_out(std::string_view reason, Duration used) {
  const Seat mover = record.to_move.value();
  const std::optional<Request> implied = game->default_move();
  if (!implied) return withdraw(mover, reason, used);
  MoveResult move = game->move(mover, *implied);
  move.keeps_turn = true;
  conclude(std::move(move), mover, used, "");
}

Members Session::conclude(MoveResult move, Seat seat, Duration used,
                          const std::string& fingerprint) {
  if (move.event.empty()) return std::move(move.reply);
  News& item = announce(move.event, move.fields);
  if (type.traits().labels_events) item.event.add("game", record.game);
  if (!move.secrets.empty()) item.secrets = move.secrets.object();
  if (record.has_turns) item.event.add("turn", record.turn);
  item.event.add("player", record.seats[seat].name);
  if (!record.has_turns) return std::move(move.reply);

  item.turn = record.turn;
  if (!fingerprint.empty()) {
    item.receipt =
        Members().add("seat", seat).add("request", fingerprint).add("reply", move.reply).object();
  }
  charge(seat, used, move.keeps_turn ? Duration(0) : record.clock.increment, item.event);
  const bool plays_on = record.mover() != 0 && !record.seats[seat].calls_off;
  next_turn();
  if (std::optional<Json> ending = game->ending()) end(std::move(*ending));
  if (plays_on) end_call_off(seat, "lapsed");
  return std::move(move.reply);
}

void Session::withdraw(Seat seat, std::string_view reason, Duration used) {
  const Seat mover = record.to_move.value();
  Members& event =
      announce({"resigned", {{"seat", seat}, {"reason", reason}}, game->withdraw(seat)}).event;
  std::optional<Json> ending = game->ending();
  if (seat == mover) {
    event.add("turn", record.turn);
    charge(seat, used, Duration(0), event);
    next_turn();
  } else if (ending) {
    // The mover's overtime so far counts, though the turn is never finished.
    record.clock.charge(mover, used);
  }
  if (!ending) return end_call_off(seat, "lapsed");
  if (ending->at("reason") == "resigned") {
    (*ending)["reason"] = reason;
  } else if (record.seats[seat].liability != Liability::liable) {
    // Its going has cut the game short for the others too.
    record.pool.clear();
  }
  end(std::move(*ending));
}

void Session::cancel() {
  record.pool.clear();
  while (!ended()) {
    const std::vector<Standing> seats = game->standings();
    const auto still_in = std::ranges::find(seats, false, &Standing::withdrawn) - seats.begin();
    withdraw(record.mover_is_out ? static_cast<Seat>(still_in) : record.to_move.value(),
             "cancelled", Duration(0));
  }
}

void Session::call_off(Seat seat) {
  const bool agrees = record.has_call_off_offer();
  if (!agrees) ++record.seats[seat].call_off_offers;
  record.seats[seat].calls_off = true;
  announce({"call_off_offered", {{"seat", seat}, {"agrees", agrees}}});
  for (Seat each = 0; const Standing& standing : game->standings()) {
    const SeatRecord& holder = record.seats[each++];
    if (holder.held() && !standing.withdrawn && !holder.calls_off) return;
  }
  called_off = true;
  cancel();
}

void Session::end_call_off(Seat seat, std::string_view reason) {
  if (called_off || !record.has_call_off_offer()) return;
  for (SeatRecord& holder : record.seats) holder.calls_off = false;
  announce({"call_off_ended", {{"seat", seat}, {"reason", reason}}});
}

void Session::pause(Duration used) {
  const Seat mover = record.to_move.value();
  record.clock.adjust(mover, -std::min(used, record.clock.allowance(mover)));
  record.paused = true;
  timing.clock_started.reset();
  announce({"paused", {{"seat", mover}, {"left_ms", record.clock.left(mover).count()}}});
}

void Session::resume() {
  record.paused = false;
  excuse_everyone();
  announce({"resumed", Json::object()});
  // Clients answer each turn once, and the last answer may have been refused.
  next_turn();
}

void Session::leave_unrated() {
  record.pool.clear();
  for (SeatRecord& seat : record.seats) seat.liability = Liability::liable;
}

void Session::excuse_everyone() {
  if (record.pool.empty()) return;
  for (SeatRecord& seat : record.seats) seat.liability = Liability::excused;
}

void Session::add_time(Seat seat, Duration time) {
  record.clock.grant(seat, time);
  leave_unrated();
  announce(
      {"time_added",
       {{"seat", seat}, {"added_ms", time.count()}, {"left_ms", record.clock.left(seat).count()}}});
}

std::string Session::moving_bot() const {
  if (record.mover_is_out) return std::string(type.traits().bots.at(0).name);
  return record.seats[record.to_move.value()].bot;
}

std::vector<Standing> Session::final_standings() const {
  std::vector<Standing> standings = game->standings();
  for (Seat seat = 0; seat < std::ssize(standings); ++seat)
    standings[seat].score -= record.clock.penalty(seat);
  return standings;
}

std::vector<Seat> Session::rated_seats() const {
  std::vector<Seat> seats;
  for (Seat seat = 0; const Standing& standing : game->standings()) {
    // A built-in bot forfeits only through the server's fault, or somebody else's act.
    const SeatRecord& holder = record.seats[seat];
    if (!standing.withdrawn || (holder.bot.empty() && holder.liability == Liability::liable))
      seats.push_back(seat);
    ++seat;
  }
  return seats;
}

Json Session::shown_result() const {
  Json shown = record.result;
  if (!record.deal_open) return shown;
  shown.erase("seed");
  for (const std::string_view name : type.traits().secret_ending) shown.erase(name);
  return shown;
}

Duration Session::time_used(Time now) const {
  if (record.is_self_timed_turn()) return Duration(0);
  return std::max(now - timing.clock_started.value_or(now), Duration(0));
}

News& Session::announce(const GameEvent& event) {
  News& item = announce(event.name, Members(event.fields));
  if (const auto seat = optional_at<Seat>(event.fields, "seat"))
    item.event.add("player", record.seats.at(*seat).name);
  if (!event.secrets.empty()) item.secrets = to_line(event.secrets);
  note_milestone();
  return item;
}

News& Session::announce(std::string_view name, const Members& fields) {
  // A move and a bot's answer.
  news.reserve(2);
  News& item = news.emplace_back();
  item.event.add("event", name).add("session", record.id).add("seq", ++record.seq).add(fields);
  return item;
}

void Session::note_milestone() {
  milestone_seq = record.seq;
  has_new_milestone = true;
}

void Session::announce_seat(Seat seat) {
  announce({"joined", {{"seat", seat}, {"name", record.seats[seat].name}}});
}

void Session::start_if_full() {
  if (record.status != Status::waiting || std::ranges::any_of(record.seats, &SeatRecord::open))
    return;
  record.status = Status::playing;
  if (record.invitation) {
    if (!record.is_private()) record.code.clear();
    record.rate_in(std::exchange(record.invitation, nullptr)->pool);
  }
  const Opening opening = game->opening();
  News& started = announce("started", opening.fields);
  started.event.add("seed_hash", record.seed.hash()).add("seeded", record.seeded);
  if (!opening.secrets.empty()) started.secrets = opening.secrets.object();
  note_milestone();
  if (!record.has_turns) return;
  next_turn();
  if (std::optional<Json> ending = game->ending()) end(std::move(*ending));
}

void Session::charge(Seat seat, Duration used, Duration increment, Members& event) {
  if (!record.clock.runs()) return;
  const Duration charged = record.clock.charge(seat, used);
  record.clock.credit(seat, increment);
  event.add("charged_ms", charged.count()).add("left_ms", record.clock.left(seat).count());
}

void Session::next_turn() {
  ++record.turn;
  record.to_move = game->to_move();
  record.mover_is_out = game->is_mover_out();
  timing.clock_started.reset();
  timing.forgiven = {};
  timing.deserted.reset();
  prompt_due = true;
}

void Session::end(Json ending) {
  const std::vector<Standing> standings = final_standings();
  const bool has_result =
      record.status == Status::playing && ending.at("reason") != "cancelled" && !called_off;
  if (called_off) ending["called_off"] = true;
  std::vector<int> scores;
  std::vector<int> penalties;
  std::vector<std::string> names;
  for (Seat seat = 0; seat < std::ssize(standings); ++seat) {
    penalties.push_back(record.clock.penalty(seat));
    scores.push_back(standings[seat].score);
    names.push_back(record.seats[seat].name);
  }
  ending["scores"] = scores;
  ending["winners"] = has_result ? winners(standings) : std::vector<Seat>();
  ending["names"] = names;
  if (record.clock.overtime.count() > 0) ending["time_penalties"] = penalties;
  ending["seed"] = record.seed.hex();

  record.status = Status::ended;
  if (!has_result || rated_seats().size() < 2) record.pool.clear();
  record.to_move.reset();
  record.paused = false;
  record.result = ending;
  Json shown = shown_result();
  for (const auto& field : shown.items()) ending.erase(field.key());
  announce({"ended", std::move(shown), std::move(ending)});
}

}  // namespace gridhall
