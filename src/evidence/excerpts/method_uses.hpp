#pragma once

#include <span>
#include <vector>

#include "fika/input/source/mentions.hpp"
#include "fika/model/callgraph/reference.hpp"
#include "fika/model/program/program.hpp"

namespace fika::excerpts {

/// The method of the same class that `reference` makes a lambda of, or null.
const program::Method* lambda_body(const program::Class& type, const callgraph::Reference& reference);

/// An instruction that uses a member, under the name that the source would give it.
struct NamedUse {
    program::CodeLocation at;
    source::Name name;
    std::uint16_t pool_index = 0;
    bool allocates = false;  ///< The `new`, as opposed to the constructor's call.
    source::Clue with_line;
    source::Clue without_line;
    bool is_written = false;  ///< A method call of a kind that compilers do not add.
};

/// All the uses in a method and its lambdas.
class MethodUses {
public:
    MethodUses(const program::Program& program, const program::Method& method);

    [[nodiscard]] std::span<const NamedUse> all() const { return uses_; }
    /// Null if that instruction uses no member.
    [[nodiscard]] const NamedUse* find(program::CodeLocation at) const;
    /// Those that use the very same member, itself included.
    [[nodiscard]] std::vector<const NamedUse*> same_as(const NamedUse& use) const;
    /// Whether no other constructor is called before it.
    [[nodiscard]] bool is_first_constructor_call(const NamedUse& use) const {
        return use.at == first_constructor_call_;
    }

private:
    void collect(const program::Program& program, const program::Method& body, std::vector<program::MethodId>& seen);

    std::vector<NamedUse> uses_;  ///< By name.
    std::vector<const NamedUse*> by_location_;
    program::CodeLocation first_constructor_call_;
};

}  // namespace fika::excerpts
