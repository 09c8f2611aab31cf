#pragma once

#include <span>

#include "fika/model/program/program.hpp"

namespace fika::callgraph {

/// The project classes below each type, whether that is the project's, a library's or missing.
class Subtypes {
public:
    Subtypes(const program::Program& program, const Workers& workers) {
        const auto classes = program.classes();
        // Loads the supertypes on all threads.
        workers.for_each(classes.size(), [&](std::size_t at) { std::ignore = program.lineage(*classes[at]); });
        for (const program::Class* type : classes) {
            const program::Lineage& lineage = program.lineage(*type);
            for (const program::Class* above : lineage.classes) below_[above->name()].push_back(type);
            for (const program::Class* above : lineage.interfaces) below_[above->name()].push_back(type);
            for (const std::string_view above : lineage.missing_interfaces) below_[above].push_back(type);
            if (!lineage.missing_superclass.empty()) below_[lineage.missing_superclass].push_back(type);
        }
    }

    /// A project class is below itself.
    [[nodiscard]] std::span<const program::Class* const> below(std::string_view type) const {
        const auto* found = lookup(below_, type);
        return found != nullptr ? std::span(*found) : std::span<const program::Class* const>();
    }

private:
    HashMap<std::string_view, std::vector<const program::Class*>> below_;
};

}  // namespace fika::callgraph
