#include "server/core/loader.hpp"

#include "server/core/deadlines.hpp"
#include "server/core/hall.hpp"

namespace gridhall {

Session* Loader::use_if_loaded(const std::string& id) {
  Session* session = hall_.sessions.find(id);
  if (session == nullptr || !session->game) return nullptr;
  session->timing.used = hall_.time.last_seen();
  return session;
}

void Loader::open(const std::string& id, Then then) {
  if (Session* session = use_if_loaded(id)) {
    Result<Session*> result;
    result.capture([&] { return session; });
    return then(result);
  }
  std::vector<Then>& waiting = waiting_[id];
  waiting.push_back(std::move(then));
  if (waiting.size() > 1) return;

  using Stored = Result<std::optional<SessionRow>>;
  const auto restore = [&catalogue = hall_.catalogue](Stored& stored) -> std::optional<Loaded> {
    std::optional<SessionRow>& row = stored.get();
    if (!row) return std::nullopt;
    Loaded loaded{read_record(row->record)};
    loaded.game = catalogue.game(row->game).restore(
        {std::move(row->game_head), std::move(row->game_pages)}, loaded.record.seed);
    return loaded;
  };
  const auto finish = [this, id](Result<std::optional<Loaded>>& loaded, Duration /*took*/) {
    Result<Session*> result;
    result.capture([&] { return install(loaded.get()); });
    const auto all_waiting = waiting_.extract(id);
    for (const Then& each : all_waiting.mapped()) each(result);
  };
  // A large grid takes long to rebuild, so that is a worker's job and holds up no commit.
  hall_.journal.read([id](Store& store) { return store.session(id); },
                     [this, restore, finish](Stored& stored) {
                       const auto shared = std::make_shared<Stored>(std::move(stored));
                       hall_.questions.run(
                           0, [restore, shared] { return restore(*shared); }, finish);
                     });
}

Session* Loader::install(std::optional<Loaded>& loaded) {
  if (!loaded) return nullptr;
  Session* session = hall_.sessions.find(loaded->record.id);
  if (session == nullptr) {
    // Every unfinished session is in memory, unless the store has just failed.
    if (loaded->record.status != Status::ended) throw StoreError("its sessions cannot be read");
    const GameType& type = hall_.catalogue.game(loaded->record.game);
    session = &hall_.sessions.add(std::move(loaded->record), type, hall_.time.now());
  }
  if (!session->game) session->game = std::move(loaded->game);
  session->timing.used = hall_.time.now();
  set_next_alarm(hall_, *session);
  return session;
}

}  // namespace gridhall
