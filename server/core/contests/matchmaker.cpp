#include "server/core/contests/matchmaker.hpp"

#include "server/core/broadcast.hpp"

namespace gridhall {
namespace {

// The gap in rating that a seeker accepts at once, and how it widens.
constexpr double first_gap = 100;
constexpr double gap_a_second = 100;
constexpr int most_matches_at_once = 64;

/// A seek that is ready to be paired.
struct Seeker {
  Connection* connection = nullptr;
  /// A copy, since a match changes the connection's list.
  Seek seek;
  bool matched = false;
};

bool lacks_rating(const Seek& seek) { return seek.session.empty() && !seek.rating; }

void read_ratings(Hall& hall, const Connection& connection) {
  const PlayerRow& player = connection.presence.player;
  hall.journal.read(
      [player](Store& store) {
        return player.registered ? store.contests().ratings_of(player.name)
                                 : std::vector<RatingRow>();
      },
      [&hall, id = connection.id](Result<std::vector<RatingRow>>& stored) {
        Connection* seeker = hall.connections.find(id);
        if (seeker == nullptr || stored.failed()) return;
        for (Seek& seek : hall.connections.edit(*seeker).seeks) {
          if (!lacks_rating(seek)) continue;
          const Terms& terms = seek.wish->terms;
          const auto row =
              std::ranges::find(stored.get(), pool_of(terms.game, terms.options), &RatingRow::pool);
          seek.rating = (row == stored.get().end() ? contest::Rating() : row->rating).value;
        }
        match_seeks_soon(hall);
      });
}

/// Puts kept seeks whose game is over back in the queue.
void renew_seeks(Hall& hall, Connection& connection) {
  for (std::size_t index = 0; index < connection.presence.seeks.size(); ++index) {
    const Seek& seek = connection.presence.seeks[index];
    if (seek.session.empty()) continue;
    if (const Session* session = hall.sessions.find(seek.session);
        session == nullptr || session->ended()) {
      hall.connections.edit(connection).seeks[index] = {seek.wish, hall.time.now()};
    }
  }
  if (std::ranges::any_of(connection.presence.seeks, lacks_rating)) read_ratings(hall, connection);
}

std::map<std::string, std::vector<Seeker>> seekers_by_kind(Hall& hall) {
  std::map<std::string, std::vector<Seeker>> by_kind;
  for (Connection* connection : hall.connections.seekers()) {
    renew_seeks(hall, *connection);
    if (std::ssize(hall.sessions.of(connection->player()).sessions) >=
        hall.settings.player_sessions.value)
      continue;
    for (const Seek& seek : connection->presence.seeks) {
      if (seek.session.empty() && seek.rating)
        by_kind[seek.wish->kind].push_back({connection, seek});
    }
  }
  return by_kind;
}

/// The first seeker, and as many of the next ones by rating as will sit with it.
std::vector<Seeker*> table_from(std::span<Seeker> by_rating, Time now) {
  const Seek& lowest = by_rating.front().seek;
  std::vector<Seeker*> table;
  for (Seeker& next : by_rating) {
    const auto is_same_player = [&](const Seeker* other) {
      return other->connection->player() == next.connection->player();
    };
    if (next.matched || std::ranges::any_of(table, is_same_player)) continue;
    const std::chrono::duration<double> waited = now - std::min(lowest.since, next.seek.since);
    if (*next.seek.rating - *lowest.rating > first_gap + gap_a_second * waited.count()) break;
    table.push_back(&next);
    if (std::ssize(table) == lowest.wish->terms.seats) break;
  }
  return table;
}

/// Seats that the table leaves go to its first seeker's bot.
void start_match(Hall& hall, const std::vector<Seeker*>& table) {
  const Seek::Wish& wish = *table.front()->seek.wish;
  std::vector<SeatRecord> seats(wish.terms.seats, SeatRecord::for_bot(wish.bot));
  for (std::size_t seat = 0; seat < table.size(); ++seat) {
    seats[seat] = SeatRecord::for_player(table[seat]->connection->presence.player);
  }
  Random random(hall.secrets.seed());
  for (int last = wish.terms.seats - 1; last > 0; --last)
    std::swap(seats[last], seats[random.below(last + 1)]);

  Session& session = start_arranged_game(hall, wish.terms, std::move(seats),
                                         table.front()->connection->player(), std::nullopt);
  const SessionRecord& record = session.record;
  for (Seeker* seeker : table) {
    seeker->matched = true;
    std::vector<Seek>& seeks = hall.connections.edit(*seeker->connection).seeks;
    const auto seek = std::ranges::find(seeks, seeker->seek.wish, &Seek::wish);
    seek->session = record.id;
    if (!seek->wish->keep) seeks.erase(seek);
    hall.connections.send_event(*seeker->connection,
                                Json{{"event", "matched"},
                                     {"session", record.id},
                                     {"game", record.game},
                                     {"seat", record.seat_of(seeker->connection->player()).value()},
                                     {"rated", !record.pool.empty()}});
  }
  publish(hall, session);
}

}  // namespace

void match_seeks(Hall& hall) {
  if (!hall.journal.writable()) return;
  const Time now = hall.time.now();
  int matches = 0;
  for (auto& [kind, seekers] : seekers_by_kind(hall)) {
    std::ranges::stable_sort(seekers, {}, [](const Seeker& seeker) { return *seeker.seek.rating; });
    for (std::size_t first = 0; first < seekers.size(); ++first) {
      if (seekers[first].matched) continue;
      const Seek& seek = seekers[first].seek;
      const bool takes_bot = !seek.wish->bot.empty() && now >= seek.since + seek.wish->wait;
      std::vector<Seeker*> table = table_from(std::span(seekers).subspan(first), now);
      if (std::ssize(table) < seek.wish->terms.seats) {
        if (!takes_bot) continue;
        // The others did not ask for a bot.
        table.resize(1);
      }
      try {
        start_match(hall, table);
      } catch (const Refusal&) {
        // A limit is reached. They wait until some game ends.
        continue;
      }
      if (++matches == most_matches_at_once) return match_seeks_soon(hall);
    }
  }
}

void match_seeks_soon(Hall& hall) { hall.time.wake_by(hall.time.now() + Duration(10)); }

}  // namespace gridhall
