#include "declared_calls.hpp"

#include "fika/model/callgraph/reference.hpp"
#include "fika/support/base/error.hpp"

namespace fika::reach {
namespace {

/// By the index of the method in the constant pool. Most classes have none, and are not decoded.
HashMap<std::uint16_t, std::string_view> frameworks_named_in(const program::Program& view,
                                                             const classfile::ConstantPool& pool,
                                                             const frameworks::DeclaredMethods& declared) {
    HashMap<std::uint16_t, std::string_view> found;
    for (std::size_t at = 1; at < pool.size(); ++at) {
        const auto index = static_cast<std::uint16_t>(at);
        if (pool.tag(index) != classfile::Tag::interface_method && pool.tag(index) != classfile::Tag::method) continue;
        try {
            const classfile::MemberRef named = pool.member(index);
            const std::string_view framework =
                named.owner.starts_with("java/") ? "" : declared.framework_of(view, named);
            if (!framework.empty()) found.emplace(index, framework);
        } catch (const FormatError&) {
            // The code has been checked, so it does not use this constant.
            continue;
        }
    }
    return found;
}

}  // namespace

std::vector<DeclaredCall> declared_calls_in(const program::Program& view, const program::Class& type,
                                            const frameworks::DeclaredMethods& declared) {
    const classfile::ClassFile& file = type.file();
    const auto named = frameworks_named_in(view, file.pool, declared);
    std::vector<DeclaredCall> calls;
    if (named.empty()) return calls;
    for (const program::Method& method : type.methods()) {
        for (const classfile::Instruction& instruction : method.code().instructions()) {
            const auto reference = callgraph::reference_of(file, instruction);
            const std::string_view* framework = reference ? lookup(named, reference->pool_index) : nullptr;
            if (framework == nullptr) continue;
            calls.push_back({{method.id, instruction.offset},
                             file.pool.member(reference->pool_index),
                             *framework,
                             reference->means == callgraph::Means::handle});
        }
    }
    return calls;
}

}  // namespace fika::reach
