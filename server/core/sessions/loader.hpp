#pragma once

#include <map>

#include "server/core/sessions/sessions.hpp"

namespace gridhall {

/// Brings games from the store into memory, once each however many ask.
class Loader {
 public:
  /// Gets null if there is no such session.
  using Then = std::function<void(Result<Session*>&)>;

  Loader(Runtime& runtime, Journal& journal, Sessions& sessions)
      : runtime_(runtime), journal_(journal), sessions_(sessions) {}

  /// Calls `then` at once if the game is in memory, and otherwise in order of asking.
  void open(const std::string& id, Then then, PlayerId asker = 0) {
    if (Session* session = use_if_loaded(id)) {
      Result<Session*> result;
      result.capture([&] { return session; });
      return then(result);
    }
    std::vector<Then>& waiting = waiting_[id];
    waiting.push_back(std::move(then));
    if (waiting.size() > 1) return;
    fetch(id, {"load", asker}, [this, id](Result<std::optional<Loaded>>& loaded) {
      Result<Session*> result;
      result.capture([&] { return install(loaded.get()); });
      const auto all_waiting = waiting_.extract(id);
      for (const Then& each : all_waiting.mapped()) each(result);
    });
  }

  /// The same when there is time, for when nothing need be done about a session that cannot be had.
  void open_if_possible(const std::string& id, std::function<void(Session&)> then) {
    const auto step = [this, id, then = std::move(then)] {
      open(id, [then](Result<Session*>& loaded) {
        if (!loaded.failed() && loaded.get() != nullptr) then(*loaded.get());
      });
    };
    if (runtime_.scheduler.has_time("sessions")) return step();
    const auto is_void = std::make_shared<bool>(false);
    journal_.if_failed([is_void] { *is_void = true; });
    runtime_.scheduler.postpone({"sessions"}, [this, is_void, step] {
      if (!*is_void && journal_.writable()) step();
    });
  }

  /// Gives `then` the session as it is stored, which stays only until `then` returns.
  void copy(const std::string& id, Then then, PlayerId asker) {
    fetch(id, {"load", asker},
          [this, then = std::move(then)](Result<std::optional<Loaded>>& loaded) {
            std::optional<Session> session;
            Result<Session*> result;
            result.capture([&]() -> Session* {
              std::optional<Loaded>& found = loaded.get();
              if (!found) return nullptr;
              session.emplace(found->record, runtime_.catalogue.game_of(found->record.game)).game =
                  std::move(found->game);
              return &session.value();
            });
            then(result);
          });
  }

  /// Throws unless `open` succeeded, for a session that is held and so must be in the store.
  static void check_loaded(Result<Session*>& loaded) {
    if (loaded.get() == nullptr) throw StoreError("the store lacks it");
  }

  /// Null unless its game is in memory.
  Session* use_if_loaded(const std::string& id) {
    Session* session = sessions_.find(id);
    if (session == nullptr || !session->game) return nullptr;
    session->timing.used = runtime_.time.last_seen();
    return session;
  }

  /// Whether the session is in memory, with its game or without.
  bool is_held(const std::string& id) { return sessions_.find(id) != nullptr; }

  bool is_loading(const std::string& id) const { return waiting_.contains(id); }

  /// Runs a step that reads a stored record. A failure is only reported, so that a damaged record
  /// stops no other game.
  void unless_damaged(const std::function<void()>& take_in) {
    try {
      take_in();
    } catch (const std::exception& error) {
      runtime_.host.report(
          fmt::format("cannot take over a session or a tournament: {}", error.what()));
    }
  }

  /// After a failed commit, which drops the reads under way.
  void forget_all() { waiting_.clear(); }

 private:
  struct Loaded {
    SessionRecord record;
    std::unique_ptr<Game> game;
  };

  using Stored = Result<std::optional<SessionRow>>;

  /// Reads a large game in parts, and adds them to those in `so_far`.
  void read(const std::string& id, Share share, const std::shared_ptr<Stored>& so_far,
            const std::function<void()>& then) {
    static constexpr int pages_at_once = 1000;
    const bool is_first = so_far->failed();
    const auto take = [=, this](Stored& part) {
      so_far->capture([&, row = is_first ? std::nullopt : std::move(so_far->get())]() mutable {
        if (!row || !part.get()) return std::move(part.get());
        if (row->record != part.get()->record)
          throw StoreError("the session changed as it was read");
        row->update(*part.get());
        return std::move(row);
      });
      const bool has_more = !so_far->failed() && so_far->get() && so_far->get()->next_page;
      has_more ? read(id, share, so_far, then) : then();
    };
    const std::int64_t from = is_first ? 0 : so_far->get().value().next_page.value();
    journal_.query(
        share, [id, from](Store& store) { return store.session_part(id, from, pages_at_once); },
        take);
  }

  void fetch(const std::string& id, Share share,
             std::function<void(Result<std::optional<Loaded>>&)> then) {
    const auto stored = std::make_shared<Stored>();
    const auto asset = std::make_shared<std::optional<Asset>>();
    const auto restore = [=, &catalogue = runtime_.catalogue]() -> std::optional<Loaded> {
      std::optional<SessionRow>& row = stored->get();
      if (!row) return std::nullopt;
      Loaded loaded{read_record(row->record)};
      const GameType& type = catalogue.game_of(row->game);
      if (*asset) type.adopt(**asset);
      loaded.game =
          type.restore({std::move(row->game_head), std::move(row->game_pages)}, loaded.record.seed);
      return loaded;
    };
    const auto finish = [then = std::move(then)](Result<std::optional<Loaded>>& loaded,
                                                 Duration /*took*/) { then(loaded); };
    // A large game takes long to rebuild, so that is a worker's job and holds up no commit.
    const auto rebuild = [=, this] { runtime_.questions.run(share, restore, finish); };
    read(id, share, stored, [=, this] { read_missing_asset(stored, share, asset, rebuild); });
  }

  /// Another node may have begun the game, with files that this one was never given.
  void read_missing_asset(const std::shared_ptr<Stored>& stored, Share share,
                          const std::shared_ptr<std::optional<Asset>>& asset,
                          const std::function<void()>& then) {
    const SessionRow* row = stored->failed() || !stored->get() ? nullptr : &stored->get().value();
    if (row == nullptr || row->status == Status::ended) return then();
    const std::string id = parts_of_asset_id(row->asset).second;
    if (runtime_.catalogue.game_of(row->game).has_asset(id)) return then();
    journal_.query(
        share, [key = row->asset](Store& store) { return store.asset(key); },
        [=](Result<std::optional<std::string>>& bytes) {
          stored->capture([&, row = std::move(stored->get())]() mutable {
            if (std::optional<std::string>& found = bytes.get())
              *asset = Asset{id, std::move(*found)};
            return std::move(row);
          });
          then();
        });
  }

  Session* install(std::optional<Loaded>& loaded) {
    if (!loaded) return nullptr;
    Session* session = sessions_.find(loaded->record.id);
    if (session == nullptr) {
      // Every unfinished session is in memory, unless the store has just failed or another node has
      // it.
      if (loaded->record.status != Status::ended) throw StoreError("the session is not held here");
      session = &sessions_.add(std::move(loaded->record));
    }
    if (!session->game) {
      if (session->record.seq != loaded->record.seq)
        throw StoreError("the session has changed hands");
      session->game = std::move(loaded->game);
    }
    session->timing.used = runtime_.time.now();
    sessions_.set_alarm(*session, sessions_.unload_time(*session));
    return session;
  }

  Runtime& runtime_;
  Journal& journal_;
  Sessions& sessions_;
  std::map<std::string, std::vector<Then>> waiting_;
};

}  // namespace gridhall
