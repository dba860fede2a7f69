#include "protocol/command/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/text.hpp"
#include "protocol/command/errors.hpp"
#include "protocol/json/json.hpp"

namespace gridhall {
namespace {

/// JSON has one kind of number, so 5.0 and 5e0 are the whole number 5.
void make_whole_if_it_is(Json& value) {
  if (!value.is_number_float()) return;
  const auto number = value.get<double>();
  if (number != std::trunc(number) || number <= -0x1p63 || number >= 0x1p64) return;
  value = number < 0 ? Json(static_cast<std::int64_t>(number))
                     : Json(static_cast<std::uint64_t>(number));
}

/// In code points, as JSON Schema counts.
std::int64_t length_of_text(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// Checks one value against its field, and says what it must be when it is not.
class ValueCheck {
 public:
  ValueCheck(const Field& field, std::string_view noun) : field_(field), noun_(noun) {}

  void operator()(Json& value) const {
    switch (field_.type) {
      case FieldType::text:
        return check_text(value);
      case FieldType::integer:
        make_whole_if_it_is(value);
        return check_number(value, value.is_number_integer(), "a whole number");
      case FieldType::number:
        return check_number(value, value.is_number(), "a number");
      case FieldType::text_list:
        return check_list(value);
      case FieldType::flag:
        return require(value.is_boolean(), "true or false");
      case FieldType::object:
        return require(value.is_object(), "an object");
      case FieldType::text_or_number:
        make_whole_if_it_is(value);
        return require(value.is_string() || value.is_number(), "a string or a number");
      case FieldType::integer_list:
        return check_integers(value);
    }
  }

 private:
  template <typename... Details>
  void require(bool holds, fmt::format_string<Details...> wanted, Details&&... details) const {
    if (holds) return;
    throw Refusal(error::bad_request,
                  fmt::format("the {} \"{}\" must be {}", noun_, field_.name,
                              fmt::format(wanted, std::forward<Details>(details)...)));
  }

  void check_number(const Json& value, bool right_type, std::string_view kind) const {
    // As a double, so that a number too large for 64 signed bits does not wrap into range.
    require(right_type && value.get<double>() >= static_cast<double>(field_.min) &&
                value.get<double>() <= static_cast<double>(field_.max),
            "{} from {} to {}", kind, field_.min, field_.max);
  }

  void check_text(Json& value) const {
    require(value.is_string(), "a string");
    auto& text = value.get_ref<std::string&>();
    const std::int64_t length = length_of_text(text);
    require(length >= field_.min, "at least {} character{} long", field_.min,
            field_.min == 1 ? "" : "s");
    require(length <= field_.max, "at most {} characters long", field_.max);
    // Here, so that no later step meets it half way through the command.
    check_marks(text);
    if (field_.choices.empty()) return;
    text = ascii_lower(text);
    require(std::ranges::count(field_.choices, text) != 0, "one of {}, not \"{}\"",
            fmt::join(field_.choices, ", "), excerpt(text));
  }

  void check_list(const Json& value) const {
    require(value.is_array() && std::all_of(value.begin(), value.end(),
                                            [](const Json& item) { return item.is_string(); }),
            "a list of strings");
    require(std::ssize(value) >= field_.min && std::ssize(value) <= field_.max,
            "a list of {} to {} strings", field_.min, field_.max);
    for (const Json& item : value) check_marks(item.get_ref<const std::string&>());
  }

  void check_integers(Json& value) const {
    if (value.is_array()) std::for_each(value.begin(), value.end(), make_whole_if_it_is);
    const auto fits = [](const Json& item) {
      return item.is_number_integer() && std::abs(item.get<double>()) <= largest_listed_integer;
    };
    require(value.is_array() && std::ssize(value) >= field_.min &&
                std::ssize(value) <= field_.max && std::all_of(value.begin(), value.end(), fits),
            "a list of {} to {} whole numbers, each within {} of 0", field_.min, field_.max,
            largest_listed_integer);
  }

  const Field& field_;
  std::string_view noun_;
};

[[noreturn]] void refuse_unknown(std::string_view name, const std::vector<Field>& fields,
                                 std::string_view noun) {
  std::vector<std::string_view> known(fields.size());
  std::ranges::transform(fields, known.begin(), &Field::name);
  throw Refusal(error::bad_request, fmt::format("unknown {} \"{}\"; the nearest is \"{}\"", noun,
                                                excerpt(name), nearest(name, known)));
}

}  // namespace

const Field* find_field(const std::vector<Field>& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

std::vector<Field> joined(std::vector<Field> first, const std::vector<Field>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void check_fields(Json& values, const std::vector<Field>& fields, std::string_view noun) {
  auto& members = values.get_ref<Json::object_t&>();
  for (auto member = members.begin(); member != members.end();) {
    auto& [name, value] = *member;
    const Field* field = find_field(fields, name);
    if (field == nullptr) refuse_unknown(name, fields, noun);
    if (value.is_null()) {
      member = members.erase(member);
    } else {
      ValueCheck(*field, noun)(value);
      ++member;
    }
  }
  for (const Field& field : fields) {
    if (field.required && member_of(values, field.name) == nullptr) {
      throw Refusal(error::bad_request,
                    fmt::format("the {} \"{}\" is missing: {}", noun, field.name, field.about));
    }
  }
}

}  // namespace gridhall
