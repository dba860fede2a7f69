#include "server/core/cluster/forwarding/forwarder.hpp"

#include "protocol/command/errors.hpp"
#include "server/core/cluster/forwarding/presence_slice.hpp"
#include "server/core/cluster/forwarding/proxies.hpp"

namespace gridhall {
namespace {

/// Long enough for a dead node's sessions to have a new owner.
constexpr Duration patience = 2 * lease_length + Duration(2'000);

bool may_have_changed_something(const ForwardedRequest& request) {
  const std::shared_ptr<Call> call = request.call.lock();
  return call && request.sent_to != 0 && call->would_write();
}

}  // namespace

Forwarder::Forwarder(Rooms& rooms, Messenger& messenger, const Peers& peers, Replicas& replicas,
                     std::string secret)
    : rooms_(rooms),
      messenger_(messenger),
      peers_(peers),
      replicas_(replicas),
      secret_(std::move(secret)) {
  const auto on = [this](std::string_view kind, auto hear) {
    messenger_.on_message(kind, [this, hear](const Json& message) {
      if (auto* request = unanswered(message.at("client"), message.at("number")))
        hear(*request, message);
    });
  };
  on("answer", std::bind_front(&Forwarder::take_answer, this));
  on("not_mine", [this](ForwardedRequest& request, const Json& /*message*/) {
    if (request.retry.at() != Time::max()) request.retry.soon(rooms_.time);
  });
  on("working", [this](ForwardedRequest& request, const Json& /*message*/) {
    request.give_up = rooms_.time.now() + patience;
  });
}

void Forwarder::forward(Call& call, const std::string& about,
                        std::function<void(Call&)> handle_here) {
  const Replica* replica = replicas_.find(about);
  if (replica != nullptr && replica->ended()) return handle_here(call);

  ForwardedRequest& request = requests_[call.connection.id] = {
      .call = call.handle(),
      .number = ++count_,
      .about = about,
      .about_a_session = call.envelope.entry->command.kind != CommandKind::general,
      .handle_here = std::move(handle_here),
      .give_up = rooms_.time.now() + patience};
  rooms_.announcer.hold(call.connection.id, about);
  if (replica != nullptr && replica->at) request.last_safe_seq = replica->at->seq;
  if (replica != nullptr && peers_.fences().contains(replica->owner) && messenger_.connected())
    return send_to(request, replica->owner);
  look_for_owner(call.connection.id, request);
}

void Forwarder::pursue() {
  std::erase_if(requests_, [this](const auto& entry) {
    if (entry.second.call.expired()) rooms_.announcer.discard(entry.first);
    return entry.second.call.expired();
  });
  const Time now = rooms_.time.now();
  for (auto& [client, request] : requests_) {
    if (request.retry.due(now)) look_for_owner(client, request);
    rooms_.time.wake_by(request.retry.at());
  }
}

void Forwarder::abandon_all() {
  for (const auto& [client, request] : std::exchange(requests_, {})) {
    rooms_.announcer.discard(client);
    if (may_have_changed_something(request)) request.call.lock()->hang_up();
  }
}

/// Null if it is over.
ForwardedRequest* Forwarder::unanswered(ConnectionId client, std::int64_t number) {
  const auto found = requests_.find(client);
  if (found == requests_.end()) return nullptr;
  return found->second.number == number && !found->second.call.expired() ? &found->second : nullptr;
}

void Forwarder::send_to(ForwardedRequest& request, Fence owner) {
  const std::shared_ptr<Call> call = request.call.lock();
  const Connection& connection = call->connection;
  if (request.about_a_session) replicas_.follow(request.about).owner = owner;
  const Json message{{"kind", forwarded_request_kind},
                     {"to", owner},
                     {"gateway", messenger_.self().node},
                     {"fence", messenger_.self().fence},
                     {"secret", secret_},
                     {"client", connection.id},
                     {"number", request.number},
                     {"about", request.about},
                     {"age_ms", (rooms_.time.now() - call->arrived).count()},
                     {"address", connection.address},
                     {"text", connection.form == Form::text},
                     {"typed", call->envelope.request.typed},
                     {"presence", slice_of(connection.presence, request.about)},
                     {"request", written_request(call->envelope)}};
  request.may_be_answered = true;
  request.retry.wait(rooms_.time);
  // The owner relies on what this node has yet to store, such as a new guest.
  rooms_.journal.after_commit([this, client = connection.id, number = request.number, owner,
                               bytes = encoded(message)]() mutable {
    ForwardedRequest* still_wanted = unanswered(client, number);
    if (still_wanted == nullptr) return;
    still_wanted->sent_to = owner;
    messenger_.send_at_once(messenger_.to_node(owner), std::move(bytes));
  });
}

void Forwarder::look_for_owner(ConnectionId client, ForwardedRequest& request) {
  request.retry.suspend();
  rooms_.journal.read(
      [client, number = request.number, about = request.about,
       sent = request.may_be_answered](Store& store) {
        // In this order, so that an owner who has gone has stored all that it ever will.
        Whereabouts found{store.cluster().owner_of(about)};
        if (sent)
          found.sealed_answer = store.cluster().answer(static_cast<std::int64_t>(client), number);
        return found;
      },
      [this, client, number = request.number](Result<Whereabouts>& found) {
        ForwardedRequest* still_wanted = unanswered(client, number);
        if (still_wanted == nullptr) return;
        if (found.failed()) return still_wanted->retry.wait(rooms_.time);
        act_on(*still_wanted, found.get());
      });
}

void Forwarder::act_on(ForwardedRequest& request, const Whereabouts& found) {
  if (found.sealed_answer) {
    const std::optional<std::string> answer = unseal(*found.sealed_answer, secret_);
    if (!answer) return give_up(request, "a stored reply is damaged");
    return take_answer(request, Json::from_cbor(*answer));
  }
  // A former owner can store nothing more, and it stored no answer.
  if (found.owner != request.sent_to) request.sent_to = 0;
  if (!found.owner || rooms_.holds(request.about))
    return conclude(request, std::function(request.handle_here));

  const bool connected = messenger_.connected();
  if (rooms_.time.now() >= request.give_up ||
      (!connected && !may_have_changed_something(request))) {
    return give_up(request, connected ? "the node that holds this game does not answer"
                                      : "the server cannot reach its other nodes just now");
  }
  if (!connected || found.owner == 0 || found.owner == messenger_.self().fence)
    return request.retry.soon(rooms_.time);
  send_to(request, *found.owner);
}

void Forwarder::take_answer(ForwardedRequest& request, const Json& answer) {
  conclude(request, [this, &answer, about = request.about](Call& call) {
    apply_changes(call, replicas_, about, answer);
    call.relay(text_at(answer, "reply"), answer.at("stored"));
  });
}

void Forwarder::give_up(ForwardedRequest& request, std::string_view cause) {
  conclude(request, [&, in_doubt = may_have_changed_something(request)](Call& call) {
    if (in_doubt) return call.hang_up();
    throw Refusal(error::unavailable, fmt::format("{}, so nothing was changed", cause),
                  Duration(500));
  });
}

/// Ends the request with `outcome`, and lets through what waited behind it.
void Forwarder::conclude(ForwardedRequest& request, const std::function<void(Call&)>& outcome) {
  const std::shared_ptr<Call> call = request.call.lock();
  requests_.erase(call->connection.id);
  call->attempt([&] { outcome(*call); });
  rooms_.announcer.release(call->connection);
}

}  // namespace gridhall
