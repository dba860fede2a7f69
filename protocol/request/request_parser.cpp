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

/// Builds a request from simdjson's On Demand interface, which checks each part as it is read.
class RequestBuilder {
 public:
  explicit RequestBuilder(ParsedRequest& request) : request_(request) {}

  void read_line(std::string_view line) {
    thread_local ondemand::parser parser;
    thread_local std::vector<char> padded;
    // As the one item of a list, the line is read like any inner value. So a fault is found where
    // it is, and not by a look at the line's last character.
    const std::size_t size = line.size() + 2;
    padded.resize(std::max(padded.size(), size + simdjson::SIMDJSON_PADDING));
    padded[0] = '[';
    line.copy(&padded[1], line.size());
    padded[size - 1] = ']';
    line_ = {&padded[1], line.size()};
    if (const auto error = parser.iterate(padded.data(), size, padded.size()).get(document_))
      throw Refusal(error::bad_json, fmt::format("parse error: {}", cause_of(error)));

    constexpr const char* one_value = "a line holds one object, and nothing after it";
    int values = 0;
    for (auto item : take(document_.get_array(), one_value)) {
      if (++values > 1) fail(one_value);
      read(take(item, one_value), request_.rest, 0);
    }
    if (values == 0 || document_.current_location().error() == simdjson::SUCCESS) fail(one_value);
  }

 private:
  static constexpr const char* a_value =
      "expected a string in double quotes, a number, true, false, null, an object or a list";

  static std::string_view cause_of(simdjson::error_code error) {
    if (error == simdjson::UTF8_ERROR) return "the line is not UTF-8";
    if (error == simdjson::UNCLOSED_STRING) return "a string has no closing quote";
    if (error == simdjson::UNESCAPED_CHARS) return "a string holds a control character unescaped";
    return simdjson::error_message(error);
  }

  void read(ondemand::value value, Json& into, int depth) {
    switch (take(value.type(), a_value)) {
      case ondemand::json_type::object:
        return read_object(value, open(into, Json::value_t::object, depth), depth);
      case ondemand::json_type::array:
        open(into, Json::value_t::array, depth);
        for (auto item : take(value.get_array(), a_value))
          read(take(item, "expected a comma or ]"), into.emplace_back(), depth + 1);
        return;
      case ondemand::json_type::string:
        return put(into, text_of(value.get_string()));
      case ondemand::json_type::number:
        return read_number(value, into);
      case ondemand::json_type::boolean:
        return put(into, take(value.get_bool(), a_value));
      default:
        if (!take(value.is_null(), a_value)) fail(a_value);
        return put(into, nullptr);
    }
  }

  void read_object(ondemand::value value, Json& into, int depth) {
    auto& members = into.get_ref<Json::object_t&>();
    if (depth == 0) members.reserve(usual_fields);
    for (auto member : take(value.get_object(), a_value)) {
      ondemand::field field =
          take(member, R"(expected "name": value, with a comma between two and } after the last)");
      if (++keys_ > most_keys)
        throw Refusal(error::bad_request, "the request has more fields than any command takes");
      const std::string_view name = text_of(field.unescaped_key());
      if (depth == 0 && name == "cmd" &&
          take(field.value().type(), a_value) == ondemand::json_type::string) {
        request_.command.emplace(text_of(field.value().get_string()));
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
    put(into, take(value.get_double(), "a number is malformed, or too large"));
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

  std::string_view text_of(simdjson::simdjson_result<std::string_view> text) {
    return take(text, R"(a string has a backslash that starts no escape; write \\ for one)");
  }

  template <typename Value>
  Value take(simdjson::simdjson_result<Value> result, const char* fault) {
    if (result.error() != simdjson::SUCCESS) fail(fault);
    return std::move(result).value_unsafe();
  }

  [[noreturn]] void fail(const char* fault) {
    const char* at = nullptr;
    if (document_.current_location().get(at) != simdjson::SUCCESS || at >= line_.end())
      throw Refusal(error::bad_json, fmt::format("parse error at the end of the line: {}", fault));
    throw Refusal(error::bad_json,
                  fmt::format("parse error near {}: {}",
                              excerpt({std::max(at, line_.data()), line_.end()}), fault));
  }

  ParsedRequest& request_;
  std::string_view line_;
  ondemand::document document_;
  int keys_ = 0;
};

}  // namespace

ParsedRequest parse_request(std::string_view line) {
  ParsedRequest request{};
  RequestBuilder(request).read_line(line);
  return request;
}

}  // namespace gridhall
