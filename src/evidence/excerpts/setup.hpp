#pragma once

#include <utility>
#include <vector>

#include "parsed_file.hpp"

namespace fika::excerpts {

/// A void method that assigns a field of its object or class, or an element of one, or calls a mutator on one.
/// The bytecode decides, since it has no shadowed names and knows the types of receivers.
bool is_setter(const program::Program& program, const program::Method& method);

/// What one class gives to setups: to its own if it has entry points, and its setters also to its subclasses'.
class ClassSetup {
public:
    ClassSetup(const program::Class& type, bool has_entry_points) : type_(&type), has_entry_points_(has_entry_points) {}

    /// Chooses the methods, from the bytecode. False if there is nothing to take from the source.
    bool choose(const program::Program& program, source::Focus& focus);
    void extract(ParsedFile& file);
    /// Where the file's texts have come to start.
    void renumber(std::size_t first_text);

    /// `lineage` is this class's, then those of its superclasses in the project.
    static Setup combine(const std::vector<const ClassSetup*>& lineage);

private:
    struct Chosen {
        const program::Method* method;
        source::MemberId member;
        TextId text;
    };

    static void extract(ParsedFile& file, std::vector<Chosen>& methods);

    const program::Class* type_;
    bool has_entry_points_;
    std::vector<Chosen> builders_;
    std::vector<Chosen> setters_;
    std::vector<TextId> fields_;
};

}  // namespace fika::excerpts
