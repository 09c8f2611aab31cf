#include "module_providers.hpp"

#include <algorithm>

#include "fika/input/classfile/module_descriptor.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::callgraph {

std::vector<std::pair<std::string, std::string>> module_providers(const program::Program& program,
                                                                  const Context& context) {
    std::vector<std::pair<std::string, std::string>> providers;
    const auto is_descriptor = [](const archive::Entry& entry) {
        return after_last(entry.name, '/') == "module-info.class";
    };
    const bool is_modular = std::ranges::any_of(program.class_path(), [&](program::ArtifactId artifact) {
        return program[artifact].holds_project &&
               std::ranges::any_of(program[artifact].root.container->entries(), is_descriptor);
    });
    if (!is_modular) return providers;
    for (const program::ArtifactId artifact : program.class_path()) {
        const archive::Container& container = *program[artifact].root.container;
        for (const archive::Entry& entry : container.entries()) {
            if (!is_descriptor(entry)) continue;
            try {
                const classfile::ModuleDescriptor module =
                    read_module_descriptor(classfile::parse(container.read(entry, context.limits.class_size)));
                for (const auto& [service, names] : module.providers) {
                    for (const std::string& name : names) providers.emplace_back(service, name);
                }
            } catch (const FormatError& error) {
                context.diagnostics.add("unreadable-service-file", container.location_of(entry),
                                        std::string(error.what()) + "; its providers are not followed");
            }
        }
    }
    return providers;
}

}  // namespace fika::callgraph
