#pragma once

#include "server/core/requests/rooms.hpp"

namespace gridhall {

/// The refusal for any request that a failing store keeps from being served.
Refusal store_unavailable();

/// One request, from its line to its one reply. A handler replies, throws a Refusal, or waits
/// through `read`, `compute` or `open`, whose continuations have the same three choices. While it
/// waits, the connection's later requests wait too. If the connection closes or a commit fails
/// meanwhile, the continuation is never run.
class Call final : public OpenRequest {
 public:
  Call(Rooms& rooms, Connection& connection);
  Call(const Call&) = delete;
  ~Call() override;

  const Json& fields() const { return envelope.request.fields; }
  PlayerId player() const { return connection.player(); }
  bool would_write() const;

  /// Runs a step of the handler: turns what it throws into the reply, then publishes the events
  /// that it caused, which is what puts them after the reply. The caller must own the call, since
  /// its connection lets go of it with the reply.
  void attempt(const std::function<void()>& step);
  /// It expires with the reply.
  std::weak_ptr<Call> handle() const {
    return std::static_pointer_cast<Call>(connection.call.get() == this ? connection.call
                                                                        : nullptr);
  }

  void reply(const Members& body = {});
  void reply(const Json& body) { reply(Members(body)); }
  void refuse(const Refusal& refusal) override;

  /// Passes on the reply of the node that handled it.
  void relay(std::string_view bytes, bool stored);
  /// Closes the connection with no reply, since none is known to be true.
  void hang_up();
  /// From now on, the reply is remembered under the request's key.
  void claim_key();

  Share share() const { return {envelope.entry->command.name, player()}; }

  /// A move costs as much as its session is large, and more if it must be drawn. So for the core's
  /// thread, those of one session share a turn, and typed ones have a queue of their own.
  Share share_of_core() const;
  std::string_view kind_for_core() const;

  /// `work(Store&)` runs on the store's thread, maybe more than once, then `then(result)` here.
  template <typename Work, typename Then>
  void read(Work work, Then then) {
    rooms.journal.query(share(), std::move(work), resume_with(std::move(then)));
  }

  /// The same for work that is short and changes something.
  template <typename Work, typename Then>
  void read_once(Work work, Then then) {
    rooms.journal.read(std::move(work), resume_with(std::move(then)));
  }

  /// As `read`, but no other node can act on `name` until this request's changes are stored.
  template <typename Work, typename Then>
  void read_claiming(const std::string& name, Work work, Then then) {
    read(
        [claim = claims_.emplace_back(rooms.router.claim(*this, name)),
         work = std::move(work)](Store& store) {
          claim(store);
          return work(store);
        },
        std::move(then));
  }

  /// Wraps a step for something else to run later.
  std::function<void()> later(std::function<void()> step);

  /// Has the handler begin again, which is safe since it checks before it changes anything.
  void restart() { handler(*this); }
  /// If not, the handler must return, and begins again once it has one.
  bool has_permit(Permits& permits);

  /// `job()` runs on a worker, then `then(result)` here.
  template <typename Job, typename Then>
  void compute(Workers& workers, Job job, Then then) {
    workers.run(share(), std::move(job), resume_with(std::move(then)));
  }
  /// The workers for this call's own jobs.
  Workers& lane() const { return permit_ ? rooms.bulk : rooms.questions; }

  /// Replies with what a worker makes of `job`.
  void reply_later(Job<Members> job);
  void reply_later(Job<Json> job);

  /// Loads a session, or refuses. It becomes the one that the reply names.
  void open(const std::string& id, std::function<void(Session&)> then);
  /// The same, but of a session that is not in memory here it gives a copy, which lasts until
  /// `then` returns.
  void look_at(const std::string& id, std::function<void(Session&)> then);

  Rooms& rooms;
  Connection& connection;
  Envelope envelope{.request = {.fields = nullptr}};
  /// In game time. A move is timed by this, not by when the server got round to it.
  const Time arrived;
  std::string session_id;
  void (*handler)(Call&) = nullptr;

 private:
  template <typename Then>
  auto resume_with(Then then) {
    return [weak = handle(), then = std::move(then)](auto& result, auto... took) {
      const auto call = weak.lock();
      if (!call) return;
      ((call->waiting_since_ += took), ...);
      call->attempt([&] { then(result.get()); });
    };
  }

  HeldOutput::Reply reply_address() const {
    return {envelope.id, session_id, connection.form, arrived};
  }

  Loader::Then when_loaded(const std::string& id, std::function<void(Session&)> then);
  void go_on_with(Session& session, const std::function<void(Session&)>& then);
  void forgive_wait();
  void finish(bool ok);

  bool replied_ = false;
  /// When it began, plus the time that its own jobs took.
  Time waiting_since_ = rooms.time.last_seen();
  /// Once it is known of the ended session that it is about.
  std::optional<bool> deal_open_;
  Permits::Permit permit_;
  std::vector<Router::Claim> claims_;
  Claims::Claim claimed_key_;
};

}  // namespace gridhall
