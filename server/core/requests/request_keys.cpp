#include "server/core/requests/request_keys.hpp"

#include "engine/text.hpp"
#include "protocol/catalogue/session_commands.hpp"
#include "protocol/request/fingerprint.hpp"
#include "server/core/requests/sign_in.hpp"

namespace gridhall {
namespace {

void check_key_is_long_enough(const Call& call) {
  const bool gives_token = call.player() == 0 || always_gives_token(call.envelope.request.command);
  if (gives_token && call.envelope.key.value().size() < shortest_key_for_token) {
    throw Refusal(
        error::bad_request,
        fmt::format("this reply holds a token, so its \"key\" must be at least {} bytes long",
                    shortest_key_for_token));
  }
}

/// What was remembered for this sender. Someone who is nobody yet can only be retrying the request
/// that gave them a token.
std::optional<Json> first_result(const Call& call, const std::vector<KeyRow>& rows) {
  for (const KeyRow& row : rows) {
    if (call.player() != 0 && call.player() != row.player) continue;
    const std::optional<std::string> text = unseal(row.sealed, call.envelope.key.value());
    if (!text) throw StoreError("a stored reply is damaged");
    Json result = Json::parse(*text);
    if (call.player() != 0 || result.at("reply").contains("token")) return result;
  }
  return std::nullopt;
}

void repeat(Call& call, const Json& result) {
  const std::string& session = text_at(result, "session");
  if (!has_fingerprint(call.envelope, text_at(result, "request"), call.rooms.catalogue) ||
      call.envelope.session.value_or(session) != session) {
    throw Refusal(error::bad_request, "this \"key\" was already used for a different request");
  }
  const auto reply = [&call, result] {
    Json body = result.at("reply");
    body["duplicate"] = true;
    call.session_id = result.at("session");
    if (body.contains("seat"))
      call.rooms.connections.edit(call.connection).current = call.session_id;
    call.reply(body);
  };
  if (call.player() != 0) return reply();
  // Only its gateway can sign the connection in, and will find the key next time.
  if (call.connection.is_proxy())
    throw Refusal(error::unavailable, "a request with this key has just been handled", Duration(0));
  call.read(token_lookup(call.rooms, text_at(result.at("reply"), "token")),
            [&call, reply](TokenLookup& lookup) {
              sign_in(call, lookup);
              call.rooms.connections.edit(call.connection).admitted = true;
              reply();
            });
}

}  // namespace

void unless_duplicate(Call& call, std::function<void()> handle) {
  if (!call.envelope.key) return handle();
  check_key_is_long_enough(call);
  const std::string hash = sha256_hex(*call.envelope.key);
  const auto look_up = [hash, player = call.player()](Store& store) {
    return store.keys(hash, player);
  };
  auto go_on = [&call, hash, handle = std::move(handle)](std::vector<KeyRow>& rows) {
    for (const KeyRow& row : call.rooms.journal.unstored().keys) {
      if (row.key_hash == hash) rows.push_back(row);
    }
    if (const std::optional<Json> result = first_result(call, rows)) return repeat(call, *result);
    call.claim_key();
    handle();
  };
  // A session has one owner, which sees every copy of a request about it.
  if (call.envelope.entry->command.kind != CommandKind::general)
    return call.read(look_up, std::move(go_on));
  call.read_claiming("key:" + hash, look_up, std::move(go_on));
}

void remember_reply(Call& call, const Json& body) {
  // A call that began again may have found that another copy was done meanwhile.
  if (body.contains("duplicate")) return;
  const std::string& key = call.envelope.key.value();
  const Json result{
      {"request", fingerprint_of(call.envelope)}, {"session", call.session_id}, {"reply", body}};
  call.rooms.journal.batch().keys.push_back({sha256_hex(key), call.player(), call.rooms.host.now(),
                                             call.rooms.secrets.seal(to_line(result), key)});
}

}  // namespace gridhall
