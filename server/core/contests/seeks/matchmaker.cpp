#include "server/core/contests/seeks/matchmaker.hpp"

namespace gridhall {
namespace {

constexpr int most_alike_in_a_pass = 8;

bool lacks_rating(const Seek& seek) { return seek.session.empty() && !seek.rating; }

std::int64_t id_of_seek(const Seek& seek) { return seek.wish->id; }

}  // namespace

Matchmaker::Matchmaker(Runtime& runtime, Journal& journal, Connections& connections,
                       Players& players, Sessions& sessions, RemoteSessions& remote,
                       Referee& referee, Arranger& arranger)
    : runtime_(runtime),
      journal_(journal),
      connections_(connections),
      sessions_(sessions),
      remote_(remote),
      referee_(referee),
      arranger_(arranger) {
  players.on_switch([this](ConnectionId connection) { cancel_all(connection); });
}

const std::vector<Seek>& Matchmaker::seeks_of(const Connection& connection) const {
  static const std::vector<Seek> none;
  const auto found = seeks_.find(connection.id);
  return found == seeks_.end() ? none : found->second;
}

void Matchmaker::check_room_for_seek(const Connection& connection) const {
  const std::int64_t own = std::ssize(seeks_of(connection)) + 1;
  runtime_.settings.seeks.check(own);
  runtime_.settings.all_seeks.check_shared(total_ + 1, 1, [&] {
    std::int64_t held = own;
    for (const ConnectionId id : connections_.of(connection.player())) {
      if (id != connection.id) held += std::ssize(seeks_of(connections_[id]));
    }
    return held;
  });
}

void Matchmaker::add(const Connection& connection, Seek::Wish wish) {
  ++total_;
  edit(connection.id)
      .push_back({std::make_shared<Seek::Wish>(std::move(wish)), runtime_.time.now()});
  match_soon();
}

void Matchmaker::cancel_all(ConnectionId connection) {
  if (seeks_.contains(connection)) edit(connection).clear();
}

void Matchmaker::match() {
  if (!may_begin_pass()) return;
  std::vector<Table> tables = tables_among(ready_seekers(), runtime_.time.now());
  if (tables.empty()) return;
  // From anywhere, so that tables which a limit holds up cannot keep the rest waiting.
  const auto first =
      Random(runtime_.secrets.seed()).below(static_cast<std::uint32_t>(tables.size()));
  std::rotate(tables.begin(), tables.begin() + first, tables.end());

  const auto tell = [this](const Seeker& seeker, const Json& event) {
    tell_of_match(seeker.connection, seeker.seek.wish->id, event);
  };
  for (const TimeSlice slice(runtime_.host); const Table& table : tables) {
    if (start_game(table, tell)) match_soon();
    if (slice.is_over()) return match_soon();
  }
}

bool Matchmaker::may_begin_pass() {
  if (runtime_.host.now() >= next_pass_) return true;
  match_soon();
  return false;
}

std::vector<Seeker> Matchmaker::ready_seekers() {
  const Time began = runtime_.host.now();
  std::erase_if(seeks_, [this](const auto& entry) {
    return entry.second.empty() || connections_.find(entry.first) == nullptr;
  });
  total_ = 0;
  std::vector<Seeker> seekers;
  std::unordered_map<PlayerId, std::unordered_map<std::string_view, int>> alike;
  for (const auto& [id, seeks] : seeks_) {
    total_ += std::ssize(seeks);
    const Connection& connection = connections_[id];
    const PlayerRow& player = connection.presence.player;
    if (connection.phase != Connection::Phase::open) continue;
    renew(connection);
    if (is_at_limit(player.id)) continue;
    const PlayerRow shown{.id = player.id, .name = player.name, .registered = player.registered};
    for (auto& counts = alike[player.id]; const Seek& seek : seeks) {
      if (seek.session.empty() && seek.rating && ++counts[seek.wish->kind] <= most_alike_in_a_pass)
        seekers.push_back({shown, id, seek});
    }
  }
  // Forming tables of them takes about as long again.
  next_pass_ = began + 20 * (runtime_.host.now() - began);
  return seekers;
}

bool Matchmaker::is_at_limit(PlayerId player) const {
  return sessions_.count_of(player) >= runtime_.settings.player_sessions.value;
}

bool Matchmaker::still_seeks(const Seeker& seeker) {
  const Connection* connection = connections_.find(seeker.connection);
  return connection != nullptr && connection->phase == Connection::Phase::open &&
         std::ranges::count(seeks_of(*connection), seeker.seek.wish, &Seek::wish) != 0;
}

bool Matchmaker::start_game(const Table& table, const Tell& tell) {
  if (std::ranges::any_of(table,
                          [this](const Seeker& each) { return is_at_limit(each.player.id); }))
    return false;
  const Seek::Wish& wish = *table.front().seek.wish;
  std::vector<SeatRecord> seats(wish.terms.seats, SeatRecord::for_bot(wish.bot));
  for (std::size_t seat = 0; seat < table.size(); ++seat)
    seats[seat] = SeatRecord::for_player(table[seat].player);
  Random random(runtime_.secrets.seed());
  for (int last = wish.terms.seats - 1; last > 0; --last)
    std::swap(seats[last], seats[random.below(last + 1)]);

  Session* session = nullptr;
  try {
    session = &arranger_.start_game(wish.terms, std::move(seats), table.front().player.id, {});
  } catch (const Refusal&) {
    return false;
  }
  const SessionRecord& record = session->record;
  for (const Seeker& seeker : table) {
    tell(seeker, {{"event", "matched"},
                  {"session", record.id},
                  {"game", record.game},
                  {"seat", record.seat_of(seeker.player.id).value()},
                  {"rated", !record.pool.empty()}});
  }
  referee_.publish(*session);
  return true;
}

void Matchmaker::tell_of_match(ConnectionId connection, std::int64_t seek_id, const Json& event) {
  if (connections_.find(connection) == nullptr) return;
  std::vector<Seek>& seeks = edit(connection);
  if (const auto seek = std::ranges::find(seeks, seek_id, id_of_seek); seek != seeks.end()) {
    seek->session = event.at("session");
    if (!seek->wish->keep) seeks.erase(seek);
  }
  connections_.send_event(connections_[connection], event);
}

/// Seeks are not stored, so a failed commit must put them back as they were.
std::vector<Seek>& Matchmaker::edit(ConnectionId connection) {
  std::vector<Seek>& seeks = seeks_[connection];
  journal_.if_failed([this, connection, before = seeks] { seeks_[connection] = before; });
  return seeks;
}

/// Puts kept seeks whose game is over back in the queue.
void Matchmaker::renew(const Connection& connection) {
  const std::vector<Seek>& seeks = seeks_of(connection);
  for (std::size_t index = 0; index < seeks.size(); ++index) {
    if (!seeks[index].session.empty() && !is_unfinished(seeks[index].session))
      edit(connection.id)[index] = {seeks[index].wish, runtime_.time.now()};
  }
  if (std::ranges::any_of(seeks, lacks_rating) && reading_.insert(connection.id).second)
    read_ratings(connection);
}

void Matchmaker::read_ratings(const Connection& connection) {
  journal_.query(
      {"rating", connection.player()},
      [player = connection.presence.player](Store& store) {
        return player.registered ? store.contests().ratings_of(player.name)
                                 : std::vector<RatingRow>();
      },
      [this, id = connection.id](Result<std::vector<RatingRow>>& stored) {
        reading_.erase(id);
        if (stored.failed()) return;
        for (Seek& seek : edit(id)) {
          if (!lacks_rating(seek)) continue;
          const auto row = std::ranges::find(stored.get(), seek.wish->pool, &RatingRow::pool);
          seek.rating = (row == stored.get().end() ? contest::Rating() : row->rating).value;
        }
        match_soon();
      });
}

bool Matchmaker::is_unfinished(const std::string& session) {
  const Session* own = sessions_.find(session);
  return own != nullptr ? !own->ended() : remote_.is_unfinished(session);
}

}  // namespace gridhall
