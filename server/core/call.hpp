#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// The refusal for any request that a failing store keeps from being served.
Refusal store_unavailable();

/// One request, from its line to its one reply. A handler replies, throws a Refusal, or waits
/// through `read`, `compute` or `open`, whose continuations have the same three choices. While it
/// waits, the connection's later requests wait too. If the connection closes or a commit fails
/// meanwhile, the continuation is never run.
class Call : public std::enable_shared_from_this<Call> {
 public:
  Call(Hall& hall, Connection& connection);
  Call(const Call&) = delete;
  ~Call();

  const Json& fields() const { return envelope.request.fields; }
  PlayerId player() const { return connection.player(); }
  bool would_write() const;

  /// Runs a step of the handler: turns what it throws into the reply, then publishes the events
  /// that it caused, which is what puts them after the reply.
  void attempt(const std::function<void()>& step);

  void reply(const Members& body = {});
  void reply(const Json& body) { reply(Members(body)); }
  void refuse(const Refusal& refusal);

  /// Passes on the reply of the node that handled it.
  void relay(std::string_view bytes, bool stored);
  /// Closes the connection with no reply, since none is known to be true.
  void hang_up();
  /// From now on, the reply is remembered under the request's key.
  void claim_key();

  /// `work(Store&)` runs on the store's thread, then `then(result)` here.
  template <typename Work, typename Then>
  void read(Work work, Then then) {
    hall.journal.read(std::move(work), resume_with(std::move(then)));
  }

  /// As `read`, but no other node can act on `name` until this request's changes are stored.
  template <typename Work, typename Then>
  void read_claiming(const std::string& name, Work work, Then then) {
    // A stand-in's gateway has the claim.
    if (!hall.cluster || stand_in != nullptr) return read(std::move(work), std::move(then));
    read(
        [claim = claims_.emplace_back(hall.cluster->claims.hold(name)),
         work = std::move(work)](Store& store) {
          check_claim(store, *claim);
          return work(store);
        },
        std::move(then));
  }

  /// `then()` runs once this node has next heard how the others are.
  void await_pulse(std::function<void()> then);

  /// `job()` runs on a worker, then `then(result)` here.
  template <typename Job, typename Then>
  void compute(Workers& workers, Job job, Then then) {
    workers.run(player(), std::move(job), resume_with(std::move(then)));
  }

  /// Replies with what a worker makes of `job`.
  void reply_later(Job<Members> job);
  void reply_later(Job<Json> job);

  /// Loads a session, or refuses. It becomes the one that the reply names.
  void open(const std::string& id, std::function<void(Session&)> then);
  /// The same, but of another node's session it gives a copy, which lasts until `then` returns.
  void look_at(const std::string& id, std::function<void(Session&)> then);

  Hall& hall;
  Connection& connection;
  Envelope envelope{.request = {.fields = nullptr}};
  /// In game time. A move is timed by this, not by when the server got round to it.
  const Time arrived;
  std::string session_id;
  /// Set if the request came from another node.
  StandIn* stand_in = nullptr;

 private:
  template <typename Then>
  auto resume_with(Then then) {
    return [weak = weak_from_this(), then = std::move(then)](auto& result, auto... /*took*/) {
      if (const auto call = weak.lock()) call->attempt([&] { then(result.get()); });
    };
  }

  HeldOutput::Reply reply_address() const {
    return {envelope.id, session_id, connection.form, arrived};
  }
  static void check_claim(Store& store, const std::string& name);
  Loader::Then when_loaded(const std::string& id, std::function<void(Session&)> then);
  void finish(bool ok);

  bool replied_ = false;
  std::vector<Claim> claims_;
  std::optional<std::pair<std::string, PlayerId>> claimed_key_;
};

}  // namespace gridhall
