#include "server/core/contests/stewarding/game_orders.hpp"

namespace gridhall {
namespace {

Json order_for(const Tournament& tournament, const contest::Fixture& fixture) {
  Json order{{"session", fixture.session},
             {"number", tournament.acts},
             {"paused", tournament.paused || fixture.paused}};
  for (std::size_t seat = 0; seat < fixture.added_ms.size(); ++seat) {
    const SeatRecord& entrant = tournament.entrants[fixture.table[seat]].seat;
    order["added"].push_back({entrant.player, entrant.name, fixture.added_ms[seat]});
  }
  return order;
}

/// By seat, what the order adds to the clocks that has not been added yet.
std::map<Seat, Duration> time_due(const SessionRecord& record, const Json& order) {
  std::map<Seat, Duration> due;
  for (const Json& added : order.value("added", Json::array())) {
    const auto holder = find_seat(record.seats, added.at(0), added.at(1));
    const auto seat = static_cast<Seat>(holder - record.seats.begin());
    const Duration more =
        Duration(added.at(2).get<std::int64_t>()) - record.clock.extra(seat).granted;
    if (holder != record.seats.end() && more > Duration(0)) due[seat] = more;
  }
  return due;
}

bool would_change(const SessionRecord& record, const Json& order) {
  return record.status != Status::ended && int_at(order, "number") > record.last_order &&
         (order.contains("dropped") || order.at("paused") != record.paused ||
          !time_due(record, order).empty());
}

void obey(Session& session, const Json& order, Time now) {
  if (!would_change(session.record, order)) return;
  session.record.last_order = order.at("number");
  if (order.contains("dropped")) return session.cancel();
  for (const auto& [seat, time] : time_due(session.record, order)) session.add_time(seat, time);
  if (order.at("paused") == session.record.paused) return;
  session.record.paused ? session.resume() : session.pause(session.time_used(now));
}

void forfeit(Session& session, PlayerId player, const std::string& name, bool own, Time now) {
  std::vector<SeatRecord>& seats = session.record.seats;
  const auto holder = find_seat(seats, player, name);
  const auto seat = static_cast<Seat>(holder - seats.begin());
  if (holder == seats.end() || session.game->standings()[seat].withdrawn) return;
  holder->liability = own ? Liability::liable : Liability::excused;
  session.withdraw(seat, "resigned", session.time_used(now));
}

}  // namespace

GameOrders::GameOrders(Runtime& runtime, Journal& journal, NoticeBoard& notices, Sessions& sessions,
                       Loader& loader, Referee& referee)
    : runtime_(runtime),
      journal_(journal),
      notices_(notices),
      sessions_(sessions),
      loader_(loader),
      referee_(referee) {
  notices.subscribe("games_stopped", [this](const Json& notice) { take_stops(notice); });
  notices.subscribe("games_ordered", [this](const Json& notice) { take_orders(notice); });
}

void GameOrders::stop(const Tournament& tournament, const SeatRecord& entrant, bool own) {
  const std::vector<std::string> ids = tournament.games_under_way();
  if (ids.empty()) return;
  notices_.tell_all({{"kind", "games_stopped"},
                     {"sessions", ids},
                     {"name", entrant.name},
                     {"player", entrant.player},
                     {"own", own}});
}

void GameOrders::tell(const Tournament& tournament) {
  Json orders = Json::array();
  for (const std::string& session : tournament.dropped)
    orders.push_back({{"session", session}, {"number", tournament.acts}, {"dropped", true}});
  for (const int number : tournament.open) {
    const contest::Fixture& fixture = tournament.fixtures[number];
    if (!fixture.session.empty()) orders.push_back(order_for(tournament, fixture));
  }
  if (!orders.empty())
    notices_.tell_all({{"kind", "games_ordered"}, {"orders", std::move(orders)}});
}

void GameOrders::tell(const Tournament& tournament, Session& session) {
  obey(session, order_for(tournament, tournament.fixtures[session.record.fixture]),
       runtime_.time.now());
}

void GameOrders::try_again() {
  const Time now = runtime_.time.now();
  for (const Stop& stop : std::exchange(missed_, {})) carry_out(stop);
  std::erase_if(orders_, [now](const auto& each) { return now >= each.second.kept_until; });
  std::vector<std::string> ids;
  for (const auto& [id, waiting] : orders_) ids.push_back(id);
  for (const std::string& id : ids) carry_out(id);
}

void GameOrders::take_stops(const Json& notice) {
  const Time now = runtime_.time.now();
  std::erase_if(missed_, [now](const Stop& stop) { return now >= stop.kept_until; });
  for (const Json& id : notice.at("sessions"))
    carry_out({id, notice.at("name"), notice.value("player", PlayerId{0}),
               notice.value("own", false), now + 2 * lease_length});
}

/// A game that cannot be loaded, or that a crash spares, ends by its clock.
void GameOrders::carry_out(const Stop& stop) {
  if (!loader_.is_held(stop.session)) {
    if (runtime_.time.now() < stop.kept_until) missed_.push_back(stop);
    return;
  }
  loader_.open_if_possible(stop.session, [this, stop](Session& session) {
    if (session.ended()) return;
    stop.entrant.empty()
        ? session.cancel()
        : forfeit(session, stop.player, stop.entrant, stop.own, runtime_.time.now());
    referee_.publish(session);
  });
}

void GameOrders::take_orders(const Json& notice) {
  // The act behind them may be undone. Those that stand are said again.
  journal_.if_failed([this] { orders_.clear(); });
  for (const Json& order : notice.at("orders")) {
    const std::string& id = text_at(order, "session");
    Waiting& waiting = orders_[id];
    if (waiting.order.is_null() || waiting.order.at("number") < order.at("number"))
      waiting.order = order;
    waiting.kept_until = runtime_.time.now() + 2 * lease_length;
    carry_out(id);
  }
}

void GameOrders::carry_out(const std::string& session) {
  const Session* held = sessions_.find(session);
  const auto waiting = orders_.find(session);
  const Time now = runtime_.time.now();
  if (held == nullptr || waiting == orders_.end() || now < waiting->second.asked_until) return;
  if (!would_change(held->record, waiting->second.order)) return void(orders_.erase(waiting));
  waiting->second.asked_until = now + Duration(500);
  loader_.open_if_possible(session, [this](Session& loaded) {
    const auto latest = orders_.extract(loaded.record.id);
    if (latest.empty() || !journal_.writable()) return;
    obey(loaded, latest.mapped().order, runtime_.time.now());
    referee_.publish(loaded);
  });
}

}  // namespace gridhall
