#pragma once

#include "protocol/command/command.hpp"

namespace gridhall {

/// The server reads names in any letter case, but tools make better types from a list of them.
enum class Spelling { lower_case, any_case };

/// A reference to one of the schema's `$defs`.
Json reference_to(std::string_view name);

/// The schema of a string that is one of these names.
Json names_schema(const std::vector<std::string_view>& names, Spelling spelling);

/// The schema of the values that `check_fields` takes for a field.
Json field_schema(const Field& field, Spelling spelling);

}  // namespace gridhall
