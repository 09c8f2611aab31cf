#include "method_uses.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "fika/model/callgraph/compiler_made.hpp"
#include "fika/model/sourcemap/class_names.hpp"

namespace fika::excerpts {
namespace {

using callgraph::Operation;
using source::Name;

Name constructor_name(const program::Program& program, const classfile::ClassFile& witness, std::string_view owner) {
    const program::Class* type = program.find_in_project(owner);
    return {Name::Kind::constructor,
            type != nullptr ? source::instantiated_name(*type) : source::simple_name(witness, owner)};
}

Name plain_name(const program::Program& program, const classfile::ClassFile& file,
                const callgraph::Reference& reference) {
    if (reference.operation == Operation::instantiate) {
        return constructor_name(program, file, file.pool.class_name(reference.pool_index));
    }
    const classfile::MemberRef member = file.pool.member(reference.pool_index);
    if (member.name == "<init>") return constructor_name(program, file, member.owner);
    return {reference.operation == Operation::static_field ? Name::Kind::field : Name::Kind::method, member.name};
}

/// The source names what an accessor passes the use on to.
Name source_name(const program::Program& program, const classfile::ClassFile& file,
                 const callgraph::Reference& reference) {
    Name name = plain_name(program, file, reference);
    if (name.kind != Name::Kind::method || !name.text.starts_with("access$")) return name;
    const classfile::MemberRef member = file.pool.member(reference.pool_index);
    const program::Class* owner = program.find_in_project(member.owner);
    const program::Method* accessor = owner != nullptr ? owner->find_method({member.name, member.descriptor}) : nullptr;
    if (accessor == nullptr) return name;
    for (const classfile::Instruction& instruction : accessor->code().instructions()) {
        if (const auto passed = callgraph::reference_of(owner->file(), instruction)) {
            name = plain_name(program, owner->file(), *passed);
        }
    }
    return name;
}

/// Compilers add calls of the JDK for boxing, strings and null checks, and these for loops, resources and switches.
bool is_written(const classfile::MemberRef& method) {
    constexpr std::array<std::string_view, 7> added{"iterator", "hasNext", "next",    "close",
                                                    "ordinal",  "values",  "toString"};
    return !method.owner.starts_with("java/") && std::ranges::find(added, method.name) == added.end();
}

/// Sorts by `key_of`, and numbers the uses that share a key.
template <typename Key>
void rank_peers(std::vector<NamedUse>& uses, source::Clue NamedUse::*clue, const Key& key_of) {
    std::ranges::stable_sort(uses, {}, key_of);
    for (std::size_t first = 0, last = 0; first < uses.size(); first = last) {
        while (last < uses.size() && key_of(uses[last]) == key_of(uses[first])) ++last;
        for (std::size_t at = first; at < last; ++at) {
            (uses[at].*clue).rank = at - first;
            (uses[at].*clue).peers = last - first;
        }
    }
}

}  // namespace

const program::Method* lambda_body(const program::Class& type, const callgraph::Reference& reference) {
    if (reference.means != callgraph::Means::handle) return nullptr;
    const classfile::MemberRef member = type.file().pool.member(reference.pool_index);
    const program::Method* body =
        member.owner == type.name() ? type.find_method({member.name, member.descriptor}) : nullptr;
    return body != nullptr && callgraph::is_lambda_body(*body) ? body : nullptr;
}

MethodUses::MethodUses(const program::Program& program, const program::Method& method) {
    std::vector<program::MethodId> seen{method.id};
    collect(program, method, seen);
    rank_peers(uses_, &NamedUse::without_line, [](const NamedUse& use) { return std::tie(use.name, use.allocates); });
    rank_peers(uses_, &NamedUse::with_line,
               [](const NamedUse& use) { return std::tie(use.name, use.allocates, use.with_line.line); });
    for (const NamedUse& use : uses_) by_location_.push_back(&use);
    std::ranges::sort(by_location_, {}, &NamedUse::at);
}

/// A lambda's uses come where it is made, which is their order in the source.
void MethodUses::collect(const program::Program& program, const program::Method& body,
                         std::vector<program::MethodId>& seen) {
    const classfile::ClassFile& file = body.owner->file();
    const classfile::LineTable lines = body.line_table();
    for (const classfile::Instruction& instruction : body.code().instructions()) {
        const std::optional<callgraph::Reference> reference = callgraph::reference_of(file, instruction);
        if (!reference) continue;
        if (const program::Method* lambda = lambda_body(*body.owner, *reference)) {
            if (std::ranges::find(seen, lambda->id) != seen.end()) continue;
            seen.push_back(lambda->id);
            collect(program, *lambda, seen);
            continue;
        }
        NamedUse& use = uses_.emplace_back(NamedUse{{body.id, instruction.offset},
                                                    source_name(program, file, *reference),
                                                    reference->pool_index,
                                                    reference->operation == Operation::instantiate,
                                                    {lines.line_at(instruction.offset)}});
        use.is_written = use.name.kind == Name::Kind::method && is_written(file.pool.member(reference->pool_index));
        if (!first_constructor_call_.method && use.name.kind == Name::Kind::constructor && !use.allocates) {
            first_constructor_call_ = use.at;
        }
    }
}

const NamedUse* MethodUses::find(program::CodeLocation at) const {
    const auto found = std::ranges::lower_bound(by_location_, at, {}, &NamedUse::at);
    return found != by_location_.end() && (*found)->at == at ? *found : nullptr;
}

std::vector<const NamedUse*> MethodUses::same_as(const NamedUse& use) const {
    std::vector<const NamedUse*> same;
    for (auto at = std::ranges::lower_bound(uses_, use.name, {}, &NamedUse::name);
         at != uses_.end() && at->name == use.name; ++at) {
        if (at->pool_index == use.pool_index) same.push_back(&*at);
    }
    return same;
}

}  // namespace fika::excerpts
