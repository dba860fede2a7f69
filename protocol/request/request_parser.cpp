#include "protocol/request/request_parser.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include "engine/text.hpp"
#include "protocol/command/errors.hpp"

namespace gridhall {
namespace {

namespace ondemand = simdjson::ondemand;

/// Far more than any request has. Each key is sought among those before it, so thousands would be
/// slow.
constexpr int most_keys = 128;
constexpr std::size_t usual_fields = 4;

/// simdjson says little more than that a line is wrong, so nlohmann/json words the cause.
[[noreturn]] void refuse_as_malformed(std::string_view line) {
  // It takes a NUL for the end of its input.
  if (line.find('\0') != std::string_view::npos)
    throw Refusal(error::bad_json, "the line holds a NUL byte; type help for the commands");
  try {
    const auto keep_nothing = [](int /*depth*/, Json::parse_event_t /*event*/, Json& /*value*/) {
      return false;
    };
    std::ignore = Json::parse(line, keep_nothing);
  } catch (const Json::exception& failure) {
    // Its text starts with a tag of its own and may quote the whole line.
    const std::string_view cause = failure.what();
    throw Refusal(error::bad_json, printable(cause.substr(cause.find("] ") + 2, 200)));
  }
  // The one thing on which the two differ.
  throw Refusal(error::bad_json, "a number's exponent has too many digits");
}

/// Builds a request from simdjson's On Demand interface, which checks each part as it is read.
class RequestBuilder {
 public:
  RequestBuilder(std::string_view line, ParsedRequest& request) : line_(line), request_(request) {}

  void read_line() {
    thread_local ondemand::parser parser;
    thread_local std::vector<char> padded;
    // As the one item of a list, the line is read like any inner value, whatever its type.
    const std::size_t size = line_.size() + 2;
    padded.resize(std::max(padded.size(), size + simdjson::SIMDJSON_PADDING));
    padded[0] = '[';
    line_.copy(&padded[1], line_.size());
    padded[size - 1] = ']';
    // An unbalanced line has this one looked at, which must not be from an earlier request.
    padded[size] = ' ';

    ondemand::document document = take(parser.iterate(padded.data(), size, padded.size()));
    int values = 0;
    for (auto item : take(document.get_array())) {
      require(++values == 1);
      read(take(item), request_.rest, 0);
    }
    require(values == 1 && document.current_location().error() == simdjson::OUT_OF_BOUNDS);
  }

 private:
  void read(ondemand::value value, Json& into, int depth) {
    switch (take(value.type())) {
      case ondemand::json_type::object:
        return read_object(value, open(into, Json::value_t::object, depth), depth);
      case ondemand::json_type::array:
        open(into, Json::value_t::array, depth);
        for (auto item : take(value.get_array())) read(take(item), into.emplace_back(), depth + 1);
        return;
      case ondemand::json_type::string:
        return put(into, take(value.get_string()));
      case ondemand::json_type::number:
        return read_number(value, into);
      case ondemand::json_type::boolean:
        return put(into, take(value.get_bool()));
      default:
        return require(take(value.is_null()));
    }
  }

  void read_object(ondemand::value value, Json& into, int depth) {
    auto& members = into.get_ref<Json::object_t&>();
    if (depth == 0) members.reserve(usual_fields);
    for (auto member : take(value.get_object())) {
      ondemand::field field = take(member);
      if (++keys_ > most_keys)
        throw Refusal(error::bad_request, "the request has more fields than any command takes");
      const std::string_view name = take(field.unescaped_key());
      if (depth == 0 && name == "cmd" &&
          take(field.value().type()) == ondemand::json_type::string) {
        request_.command.emplace(take(field.value().get_string()));
        continue;
      }
      const auto earlier = std::ranges::find(members, name, &Json::object_t::value_type::first);
      Json& slot = earlier != members.end() ? earlier->second = nullptr
                                            : members.emplace_back(name, nullptr).second;
      read(field.value(), slot, depth + 1);
    }
  }

  /// A whole number that 64 bits cannot hold is read as a real one.
  void read_number(ondemand::value value, Json& into) {
    if (value.is_negative()) {
      if (std::int64_t whole = 0; value.get_int64().get(whole) == simdjson::SUCCESS)
        return put(into, whole);
    } else if (std::uint64_t whole = 0; value.get_uint64().get(whole) == simdjson::SUCCESS) {
      return put(into, whole);
    }
    put(into, take(value.get_double()));
  }

  static Json& open(Json& into, Json::value_t type, int depth) {
    if (depth == deepest_nesting) {
      throw Refusal(error::too_large,
                    fmt::format("a request may be nested at most {} deep", deepest_nesting));
    }
    put(into, type);
    return into;
  }

  /// Into a null, which needs no destroying: the library's destructor is slow.
  template <typename Value>
  static void put(Json& into, Value value) {
    std::construct_at(&into, value);
  }

  template <typename Value>
  Value take(simdjson::simdjson_result<Value> result) const {
    require(result.error() == simdjson::SUCCESS);
    return std::move(result).value_unsafe();
  }

  void require(bool holds) const {
    if (!holds) refuse_as_malformed(line_);
  }

  std::string_view line_;
  ParsedRequest& request_;
  int keys_ = 0;
};

}  // namespace

ParsedRequest parse_request(std::string_view line) {
  ParsedRequest request{};
  RequestBuilder(line, request).read_line();
  return request;
}

}  // namespace gridhall
