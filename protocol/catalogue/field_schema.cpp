#include "protocol/catalogue/field_schema.hpp"

#include <fmt/format.h>

#include "engine/text.hpp"
#include "protocol/json/json.hpp"

namespace gridhall {
namespace {

/// In some validators, `$` also matches before a final line end.
std::string whole_text(std::string_view pattern) {
  return fmt::format(R"(^(?:{})(?![\s\S]))", pattern);
}

/// JSON Schema's patterns have no flags.
std::string in_any_case(std::string_view name) {
  std::string pattern;
  for (const char symbol : name) {
    if (symbol >= 'a' && symbol <= 'z') {
      pattern += fmt::format("[{}{}]", symbol, ascii_upper({&symbol, 1}));
      continue;
    }
    if (std::string_view(R"(^$\.*+?()[]{}|)").find(symbol) != std::string_view::npos)
      pattern += '\\';
    pattern += symbol;
  }
  return pattern;
}

Json sized(const Field& field, const char* type, const char* least, const char* most) {
  Json schema{{"type", type}, {least, field.min}};
  // Otherwise only the length of a line bounds it.
  if (field.max != Field{}.max) schema[most] = field.max;
  return schema;
}

Json number_schema(const Field& field) {
  // Bounds are compared as doubles, in which the next number is still this one.
  const std::int64_t most = field.max == largest_exact_integer ? field.max + 1 : field.max;
  return {{"type", field.type == FieldType::integer ? "integer" : "number"},
          {"minimum", field.min},
          {"maximum", most}};
}

Json seed_schema() {
  return {{"type", Json::array({"string", "integer"})},
          {"pattern", whole_text("[0-9a-fA-F]{64}")},
          {"minimum", std::numeric_limits<std::int64_t>::min()},
          {"maximum", std::numeric_limits<std::uint64_t>::max()}};
}

Json value_schema(const Field& field, Spelling spelling) {
  switch (field.type) {
    case FieldType::text:
      return field.choices.empty() ? sized(field, "string", "minLength", "maxLength")
                                   : names_schema(field.choices, spelling);
    case FieldType::integer:
    case FieldType::number:
      return number_schema(field);
    case FieldType::flag:
      return {{"type", "boolean"}};
    case FieldType::text_list:
    case FieldType::integer_list: {
      Json list = sized(field, "array", "minItems", "maxItems");
      list["items"] = field.type == FieldType::text_list
                          ? Json{{"type", "string"}}
                          : number_schema({.type = FieldType::integer,
                                           .min = -largest_listed_integer,
                                           .max = largest_listed_integer});
      return list;
    }
    case FieldType::object:
      return reference_to(spelling == Spelling::lower_case ? std::string(field.name)
                                                           : fmt::format("any_{}", field.name));
    case FieldType::text_or_number:
      break;
  }
  return field.name == "seed" ? seed_schema() : Json{{"type", Json::array({"string", "number"})}};
}

void allow_null(Json& schema) {
  if (schema.contains("$ref")) {
    schema = {{"anyOf", Json::array({schema, Json{{"type", "null"}}})}};
    return;
  }
  Json& type = schema["type"];
  if (!type.is_array()) type = Json::array({type});
  type.push_back("null");
  if (schema.contains("enum")) schema["enum"].push_back(nullptr);
}

}  // namespace

Json reference_to(std::string_view name) { return {{"$ref", fmt::format("#/$defs/{}", name)}}; }

Json names_schema(const std::vector<std::string_view>& names, Spelling spelling) {
  if (spelling == Spelling::lower_case) return {{"type", "string"}, {"enum", names}};
  std::vector<std::string> patterns(names.size());
  std::ranges::transform(names, patterns.begin(), in_any_case);
  return {{"type", "string"}, {"pattern", whole_text(fmt::to_string(fmt::join(patterns, "|")))}};
}

Json field_schema(const Field& field, Spelling spelling) {
  Json schema = value_schema(field, spelling);
  if (!field.required) allow_null(schema);
  if (spelling == Spelling::lower_case) schema["description"] = field.about;
  return schema;
}

}  // namespace gridhall
