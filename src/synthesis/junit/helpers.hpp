#pragma once

#include <map>
#include <set>

#include "expressions.hpp"
#include "fika/model/frameworks/apis.hpp"
#include "fika/synthesis/junit/style.hpp"

namespace fika::junit {

/// The helper methods and fields that a class needs, because a statement uses them.
struct Helpers {
    bool empty_file = false;
    bool file_of_bytes = false;
    bool file_of_stream = false;
    std::set<frameworks::LogLibrary> logs;
    /// For Mockito's injection: each with its annotation and type, by name.
    std::map<std::string, std::pair<std::string_view, sequence::Type>> fields;

    /// Each before an empty line.
    [[nodiscard]] std::string field_declarations(const Typing& typing, const Style& style) const;
    /// Those of the methods and classes, each after an empty line.
    [[nodiscard]] std::string declarations(const Typing& typing, const Style& style) const;
};

/// The name of the helper class that captures what that library logs, until it is closed.
std::string_view log_class(frameworks::LogLibrary library);

}  // namespace fika::junit
