#pragma once

#include <map>
#include <set>
#include <string>

#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/types.hpp"

namespace fika::junit {

/// How one source file writes types. The first class to ask for a simple name gets it.
class Imports {
public:
    Imports(const program::Program& program, std::string package, const std::string& own_class);

    /// `Map.Entry` for `java/util/Map$Entry`.
    std::string class_name(std::string_view name);
    std::string type_name(const sequence::Type& type);
    /// Imports a static method, and returns its name.
    std::string static_member(std::string_view owner, std::string_view name);

    /// The import declarations, with an empty line after each group.
    [[nodiscard]] std::string declarations() const;

private:
    std::string top_level_name(std::string_view name);

    const program::Program& program_;
    std::string package_;
    std::map<std::string, std::string> class_by_simple_name_;
    std::set<std::string> imports_;
    std::set<std::string> static_imports_;
};

/// The names in one scope.
class Scope {
public:
    void reserve(std::string_view name) { taken_.emplace(name); }
    /// `wish` as an identifier, with a number if it is taken.
    std::string declare(std::string_view wish);

private:
    std::set<std::string> taken_;
};

/// `url` for `URL`, `xmlReader` for `XMLReader`.
std::string decapitalised(std::string_view word);

}  // namespace fika::junit
