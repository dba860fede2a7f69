#include "server/web/answer.hpp"

#include "server/web/http_syntax.hpp"

namespace gridhall::web {
namespace {

std::optional<Content> refuse_method(http::verb method) {
  if (method == http::verb::get || method == http::verb::head) return std::nullopt;
  return Content{.status = method == http::verb::unknown ? 501U : 405U,
                 .body = "Only GET and HEAD are served.\n"};
}

/// HTTP/1.0 may leave it out, as load balancers' probes do and no browser does.
bool has_sound_host(const Request& request) {
  const std::size_t count = request.count(http::field::host);
  return count == 0 ? request.version() < 11
                    : count == 1 && is_valid_host(field_list(request, "Host"));
}

/// In the order of RFC 9110, 13.2.2. Nothing here has a date to compare.
Content under_preconditions(Content content, const Request& request) {
  if (content.status != 200) return content;
  if (request.count(http::field::if_match) != 0 &&
      !lists_version(field_list(request, "If-Match"), content.version, Comparison::strong))
    return {.status = 412, .body = "This is not the version that If-Match asks for.\n"};
  if (lists_version(field_list(request, "If-None-Match"), content.version, Comparison::weak))
    return {.status = 304, .version = content.version};
  return content;
}

}  // namespace

std::string field_list(const Request& request, std::string_view name) {
  std::string list;
  for (auto [line, end] = request.equal_range({name.data(), name.size()}); line != end; ++line)
    list.append(list.empty() ? "" : ",").append(line->value().data(), line->value().size());
  return list;
}

std::optional<Content> refuse_body(const Request& request) {
  if (request.count(http::field::transfer_encoding) == 0 &&
      field_list(request, "Content-Length").find_first_of("123456789") == std::string::npos)
    return std::nullopt;
  return Content{.status = request.version() >= 11 && request.chunked() ? 411U : 400U,
                 .body = std::string(only_http)};
}

std::optional<Content> answer_to(const Request& request, const House& house) {
  if (!has_sound_host(request))
    return Content{.status = 400, .body = "A request needs one Host, a name or an address.\n"};
  if (auto refusal = refuse_method(request.method())) return refusal;
  const std::optional<Target> target =
      parse_target({request.target().data(), request.target().size()});
  if (!target) return Content{.status = 400, .body = "The target is neither a path nor a URL.\n"};
  const std::string& scheme = target->scheme;
  if (!scheme.empty() && scheme != "http" && (scheme != "https" || !house.serves_https))
    return Content{.status = 421, .body = "This port does not serve that URL's scheme.\n"};

  const std::string host = scheme.empty() ? field_list(request, "Host") : std::string(target->host);
  if (const auto objection = house.guard.objection(host, field_list(request, "Origin")))
    return Content{.status = 403, .body = *objection + '\n'};
  if (beast::websocket::is_upgrade(request)) return std::nullopt;
  return under_preconditions(house.site.get(target->path), request);
}

}  // namespace gridhall::web
