#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "protocol/json/json_fwd.hpp"

namespace gridhall {

/// One line of JSON, without the newline.
std::string to_line(const Json& message);

/// An object's member that is known to be a string.
inline const std::string& text_at(const Json& object, std::string_view name) {
  return object.at(name).get_ref<const std::string&>();
}

/// An object's member that is known to be a small whole number.
inline int int_at(const Json& object, const char* name) { return object.at(name).get<int>(); }

inline double number_at(const Json& object, const char* name) {
  return object.at(name).get<double>();
}

/// An object's member, or null. Much quicker than `find`, whose iterators serve any kind of value.
inline const Json* member_of(const Json& object, std::string_view name) {
  if (const auto* members = object.get_ptr<const Json::object_t*>()) {
    for (const auto& [key, value] : *members) {
      if (key == name) return &value;
    }
  }
  return nullptr;
}

/// An object's member, if it is there and not null.
template <typename Value>
std::optional<Value> optional_at(const Json& object, std::string_view name) {
  const Json* found = member_of(object, name);
  if (found == nullptr || found->is_null()) return std::nullopt;
  return found->get<Value>();
}

/// Sets an object's member unless it is there already.
inline void set_default(Json& object, const std::string& name, Json value) {
  if (!object.contains(name)) object[name] = std::move(value);
}

/// The value, or null.
template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace gridhall
