#include "module_providers.hpp"

#include <algorithm>
#include <iterator>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::callgraph {
namespace {

/// The `provides` clauses of a module descriptor (JVMS 4.7.25), as pairs of service and provider.
std::vector<std::pair<std::string, std::string>> provides_of(const classfile::ClassFile& descriptor) {
    std::vector<std::pair<std::string, std::string>> provides;
    const auto module = descriptor.attributes.find(descriptor.pool, "Module");
    if (!module) return provides;
    BigEndianReader reader(*module);
    reader.bytes(6);
    reader.bytes(reader.u16() * std::size_t{6});
    // The exports, then the opened packages.
    for (unsigned table = 0; table < 2; ++table) {
        for (unsigned left = reader.u16(); left > 0; --left) {
            reader.bytes(4);
            reader.bytes(reader.u16() * std::size_t{2});
        }
    }
    reader.bytes(reader.u16() * std::size_t{2});
    for (unsigned services = reader.u16(); services > 0; --services) {
        const std::string_view service = descriptor.pool.class_name(reader.u16());
        for (unsigned left = reader.u16(); left > 0; --left)
            provides.emplace_back(service, descriptor.pool.class_name(reader.u16()));
    }
    return provides;
}

}  // namespace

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
                std::ranges::move(provides_of(classfile::parse(container.read(entry, context.limits.class_size))),
                                  std::back_inserter(providers));
            } catch (const FormatError& error) {
                context.diagnostics.add("unreadable-service-file", container.location_of(entry),
                                        std::string(error.what()) + "; its providers are not followed");
            }
        }
    }
    return providers;
}

}  // namespace fika::callgraph
