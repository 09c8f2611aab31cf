#include "fika/model/program/module_of.hpp"

#include <algorithm>

namespace fika::program {

ModuleId module_holding(const Program& program, const Path& file) {
    std::error_code ignored;
    const Path place = weakly_canonical(absolute(file, ignored), ignored);
    ModuleId found;
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        const Path& folder = program[ModuleId(at)].folder;
        if (folder.empty() || !lies_in(place, folder)) continue;
        if (!found || program[found].folder < folder) found = ModuleId(at);
    }
    return found;
}

bool has_namesake(const Program& program, const Class& type) {
    if (program.module_count() == 1 || !type.module()) return false;
    return std::ranges::any_of(program.namesakes(type.name()), [&](const Class* other) {
        return other->module() != type.module() && !other->is_test();
    });
}

}  // namespace fika::program
