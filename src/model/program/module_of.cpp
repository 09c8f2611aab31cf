#include "fika/model/program/module_of.hpp"

#include <algorithm>

#include "innermost.hpp"

namespace fika::program {

ModuleId module_holding(const Program& program, const Path& file) {
    const auto found = innermost_holding(file, program.module_count(),
                                         [&](std::size_t at) -> const Path& { return program[ModuleId(at)].folder; });
    return found ? ModuleId(*found) : ModuleId();
}

bool has_namesake(const Program& program, const Class& type) {
    if (program.module_count() == 1 || !type.module()) return false;
    return std::ranges::any_of(program.namesakes(type.name()), [&](const Class* other) {
        return other->module() != type.module() && !other->is_test();
    });
}

}  // namespace fika::program
