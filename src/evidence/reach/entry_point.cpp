#include "fika/evidence/reach/entry_point.hpp"

#include "fika/model/program/entry_point.hpp"

namespace fika::reach {

EntryPoints::EntryPoints(const program::Program& program, const Workers& workers) : flags_(program.method_count()) {
    workers.for_each(program.classes().size(), [&](std::size_t at) {
        const program::Class& type = *program.classes()[at];
        if (!is_nameable(program, type)) return;
        for (const program::Method& method : type.methods()) flags_[method.id] = is_public_in_source(method) ? 1 : 0;
    });
}

}  // namespace fika::reach
