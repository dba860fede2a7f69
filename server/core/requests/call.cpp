#include "server/core/requests/call.hpp"

#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/requests/request_keys.hpp"

namespace gridhall {

/// Or a player could park moves behind requests of their own, think, and let the best one through.
constexpr Duration longest_backdating{250};

Refusal store_unavailable() {
  return {error::unavailable, "the server cannot use its store just now, so nothing was changed",
          Duration(500)};
}

Call::Call(Rooms& rooms, Connection& connection)
    : rooms(rooms),
      connection(connection),
      arrived(connection.is_proxy() ? connection.input_arrived
                                    : std::max(connection.input_arrived,
                                               rooms.time.last_seen() - longest_backdating)) {}

Call::~Call() {
  // Destroying a JSON object that still has members allocates.
  envelope.request.fields.clear();
}

bool Call::would_write() const {
  const Command& command = envelope.entry->command;
  const bool only_signs_in = fields().contains("token") && !envelope.key;
  return (command.changes || command.kind == CommandKind::move) && !only_signs_in;
}

std::string_view Call::kind_for_core() const {
  const bool is_move = envelope.entry->command.kind == CommandKind::move;
  return is_move && envelope.request.typed ? "typed move" : share().kind;
}

Share Call::share_of_core() const {
  if (envelope.entry->command.kind != CommandKind::move) return share();
  const std::string& session = envelope.session ? *envelope.session : connection.presence.current;
  return {kind_for_core(), static_cast<PlayerId>(std::hash<std::string>()(session))};
}

void Call::attempt(const std::function<void()>& step) {
  try {
    step();
  } catch (const Refusal& refusal) {
    refuse(refusal);
  } catch (const StoreError& error) {
    rooms.host.report(fmt::format("cannot read the store: {}", error.what()));
    refuse(store_unavailable());
  } catch (const std::exception& error) {
    rooms.host.report(
        fmt::format("{} failed: {}", envelope.request.command, printable(error.what())));
    refuse({error::unavailable, "the server failed at this request, and has logged why"});
  }
  if (Session* session = rooms.sessions.find(session_id))
    rooms.referee.publish(*session, &connection);
}

void Call::reply(const Members& body) {
  if (claimed_key_) remember_reply(*this, body.parsed());
  rooms.connections.send_reply(connection, reply_address(), envelope.entry, body);
  finish(true);
}

void Call::refuse(const Refusal& refusal) {
  if (replied_) return;
  rooms.connections.send_refusal(connection, reply_address(), refusal);
  finish(false);
}

void Call::relay(std::string_view bytes, bool stored) {
  rooms.connections.relay_reply(connection, reply_address(), bytes, stored);
  finish(true);
}

void Call::hang_up() {
  rooms.connections.close_after_output(connection);
  finish(false);
}

void Call::claim_key() {
  if (claimed_key_) return;
  const std::string name = fmt::format("{} {}", player(), envelope.key.value());
  if (rooms.keys_in_progress.is_held(name)) {
    throw Refusal(error::unavailable, "a request with this key is still being handled",
                  Duration(100));
  }
  claimed_key_ = rooms.keys_in_progress.hold(name);
}

bool Call::has_permit(Permits& permits) {
  if (permit_) return true;
  permits.wait(share(), [weak = handle()](Permits::Permit permit) {
    const auto call = weak.lock();
    if (!call) return;
    call->permit_ = std::move(permit);
    call->attempt([&] { call->restart(); });
  });
  rooms.journal.schedule();
  return false;
}

void Call::reply_later(Job<Members> job) {
  auto write = [job = std::move(job), to = reply_address(), entry = envelope.entry,
                &catalogue = rooms.catalogue] {
    std::string bytes;
    write_reply(bytes, to, entry, job(), catalogue);
    return bytes;
  };
  compute(lane(), std::move(write), [this](const std::string& bytes) { relay(bytes, false); });
}

void Call::reply_later(Job<Json> job) {
  reply_later(Job<Members>([job = std::move(job)] { return Members(job()); }));
}

void Call::open(const std::string& id, std::function<void(Session&)> then) {
  if (Session* session = rooms.loader.use_if_loaded(id)) return go_on_with(*session, then);
  // A crowd may be waiting for the same game.
  auto in_turn = [this, id, then = std::move(then)](Session& session) {
    if (rooms.scheduler.has_time(kind_for_core())) return then(session);
    rooms.scheduler.postpone(share_of_core(), later([this, id, then] { open(id, then); }));
  };
  rooms.loader.open(id, when_loaded(id, std::move(in_turn)), player());
}

void Call::look_at(const std::string& id, std::function<void(Session&)> then) {
  if (rooms.loader.is_held(id)) return open(id, std::move(then));
  rooms.loader.copy(id, when_loaded(id, std::move(then)), player());
}

std::function<void()> Call::later(std::function<void()> step) {
  return [weak = handle(), step = std::move(step)] {
    if (const auto call = weak.lock()) call->attempt(step);
  };
}

Loader::Then Call::when_loaded(const std::string& id, std::function<void(Session&)> then) {
  return resume_with([this, id, then = std::move(then)](Session* session) {
    if (session == nullptr) {
      throw Refusal(error::no_session,
                    fmt::format("there is no session {}; list shows the public ones", excerpt(id)));
    }
    go_on_with(*session, then);
  });
}

/// First learns whether an ended game's draws may be shown by now, which only its tournament knows.
void Call::go_on_with(Session& session, const std::function<void(Session&)>& then) {
  SessionRecord& record = session.record;
  session_id = record.id;
  if (!record.deal_open || !session.ended()) return then(session);

  if (const Tournament* here = rooms.tournaments.find(record.tournament))
    deal_open_ = here->is_deal_open(record.fixture);
  if (deal_open_) {
    record.deal_open = *deal_open_;
    return then(session);
  }
  read(
      [find = rooms.directory.tournament_finder(), id = record.tournament,
       fixture = record.fixture](Store& store) {
        const std::optional<TournamentRow> row = find(store, id);
        return row && read_tournament(*row).is_deal_open(fixture);
      },
      [this](bool open) {
        deal_open_ = open;
        restart();
      });
}

void Call::forgive_wait() {
  constexpr Duration usual_wait{100};
  const Duration wait = rooms.time.last_seen() - waiting_since_;
  if (wait <= usual_wait || player() == 0) return;
  // Or a player could stop their clock by queueing behind their own requests.
  const auto is_busy = [this](ConnectionId id) {
    return id != connection.id && rooms.connections[id].call;
  };
  if (std::ranges::none_of(rooms.connections.of(player()), is_busy))
    rooms.referee.forgive_wait(player(), wait);
}

void Call::finish(bool ok) {
  replied_ = true;
  forgive_wait();
  rooms.router.finished(*this, ok);
  connection.call.reset();
}

}  // namespace gridhall
