#include <algorithm>

#include "fika/model/callgraph/reflection.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::callgraph {

Services::Files Services::list_files() const {
    constexpr std::string_view folder = "META-INF/services/";
    Files files;
    for (const program::ArtifactId artifact : program_.class_path()) {
        const archive::ClassRoot& root = program_[artifact].root;
        for (const archive::Entry& entry : root.container->entries()) {
            // Spring Boot leaves META-INF at the top of the jar, outside BOOT-INF/classes.
            const std::string_view name =
                entry.name.substr(entry.name.starts_with(root.prefix) ? root.prefix.size() : 0);
            if (name.starts_with(folder)) files[name.substr(folder.size())].push_back({artifact, &entry});
        }
    }
    return files;
}

/// A module's loader also finds the providers of the modules that use it.
bool Services::is_visible(program::ArtifactId holder, program::ArtifactId user) const {
    const auto has_both = [&](const program::Program& view) { return view.sees(holder) && view.sees(user); };
    for (std::size_t at = 0; user && at < program_.module_count(); ++at) {
        const program::ModuleId module(at);
        if (has_both(program_.from(module)) || has_both(program_.from_tests_of(module))) return true;
    }
    return !user;
}

std::vector<std::string> Services::providers(std::string_view service, program::ArtifactId user) const {
    const std::vector<File>* files = lookup(files_.get([&] { return list_files(); }), replaced(service, '/', '.'));
    std::vector<std::string> providers;
    if (files == nullptr) return providers;
    for (const auto& [artifact, entry] : *files) {
        if (!is_visible(artifact, user)) continue;
        const archive::SharedContainer& container = program_[artifact].root.container;
        try {
            const Text text = decode_text(container->read(*entry, context_.limits.source_size).view());
            for (const std::string_view line : split(text.utf8, '\n')) {
                std::string name = replaced(trim(line.substr(0, line.find('#'))), '.', '/');
                if (!name.empty() && std::ranges::find(providers, name) == providers.end())
                    providers.push_back(std::move(name));
            }
        } catch (const FormatError& error) {
            context_.diagnostics.add("unreadable-service-file", container->location_of(*entry),
                                     std::string(error.what()) + "; its providers are not followed");
        }
    }
    return providers;
}

}  // namespace fika::callgraph
