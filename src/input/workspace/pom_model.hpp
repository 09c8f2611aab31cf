#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "properties.hpp"
#include "xml.hpp"

namespace fika::workspace {

using XmlNodes = std::vector<pugi::xml_node>;

/// The elements at `steps` below each of `nodes`.
XmlNodes descend(XmlNodes nodes, std::initializer_list<const char*> steps);

/// A POM seen through its parents.
class PomModel {
public:
    /// `lineage` holds the `project` elements, the module's own first. `overrides` are those of the command line.
    PomModel(XmlNodes lineage, Path folder, const Properties& overrides);

    /// As it is when `profile` is active.
    [[nodiscard]] PomModel with(pugi::xml_node profile, const Properties& overrides) const;
    /// The POMs with these of their profiles, each of which wins over its own POM.
    [[nodiscard]] PomModel with_profiles(const XmlNodes& profiles, const Properties& overrides) const;

    [[nodiscard]] bool has_all_parents() const { return !lineage_.back().child("parent"); }

    [[nodiscard]] std::string expand(std::string_view text) const;
    [[nodiscard]] Path path(std::string_view text) const;

    /// Like `expand`, but it leaves in place each property that a profile may set to something else.
    [[nodiscard]] std::string expand_settled(std::string_view text) const;

    /// The nearest setting of `build` whose properties are all known, or else Maven's default.
    [[nodiscard]] Path build_folder(const char* element, std::string_view usual) const;

    /// The elements at `steps` below each `project`, nearest POM first.
    [[nodiscard]] XmlNodes find_all(std::initializer_list<const char*> steps) const { return descend(lineage_, steps); }

    /// The `configuration` elements of a plugin, and of its executions, wherever it is mentioned.
    [[nodiscard]] XmlNodes configurations(std::string_view plugin_name) const;

private:
    XmlNodes lineage_;
    Path folder_;
    Properties properties_;
    Properties settled_;
};

}  // namespace fika::workspace
