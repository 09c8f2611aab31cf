#include "fika/model/program/test_classes.hpp"

#include "fika/support/base/strings.hpp"

namespace fika::program {

const Class* TestClassName::load(const Program& program) const {
    const Class* type = program.from_tests_of(module).find(name);
    return type != nullptr && type->is_test() ? type : nullptr;
}

std::vector<TestClassName> list_test_classes(const Program& program, const Limits& limits) {
    std::vector<TestClassName> names;
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        for (const ArtifactId artifact : program[ModuleId(at)].test_classes) {
            for (const archive::ClassEntry& entry : list_classes(program[artifact].root, 0, limits))
                names.push_back({entry.name, ModuleId(at)});
        }
    }
    sort_unique(names);
    return names;
}

}  // namespace fika::program
