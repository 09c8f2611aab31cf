#include "fika/reach/entry_point.hpp"

#include "fika/program/nesting.hpp"

namespace fika::reach {

EntryPoints::EntryPoints(const program::Program& program, const Workers& workers) : flags_(program.method_count()) {
    workers.for_each(program.classes().size(), [&](std::size_t at) {
        const program::Class& type = *program.classes()[at];
        if (!is_nameable(program, type)) return;
        for (const program::Method& method : type.methods()) {
            const classfile::Access access = method.access();
            const bool written = !access.is_synthetic() && !access.is_bridge() && !method.info->is_class_initialiser();
            flags_[method.id] = access.is_public() && written ? 1 : 0;
        }
    });
}

}  // namespace fika::reach
