#include <algorithm>

#include "fika/model/callgraph/reflection.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::callgraph {

Services::Files Services::list_files() const {
    constexpr std::string_view folder = "META-INF/services/";
    Files files;
    for (std::size_t index = 0; index < program_.artifact_count(); ++index) {
        const archive::ClassRoot& root = program_[program::ArtifactId(index)].root;
        for (const archive::Entry& entry : root.container->entries()) {
            // Spring Boot leaves META-INF at the top of the jar, outside BOOT-INF/classes.
            const std::string_view name =
                entry.name.substr(entry.name.starts_with(root.prefix) ? root.prefix.size() : 0);
            if (name.starts_with(folder)) files[name.substr(folder.size())].push_back({root.container.get(), &entry});
        }
    }
    return files;
}

std::vector<std::string> Services::providers(std::string_view service) const {
    const std::vector<File>* files = lookup(files_.get([&] { return list_files(); }), replaced(service, '/', '.'));
    std::vector<std::string> providers;
    if (files == nullptr) return providers;
    for (const auto& [container, entry] : *files) {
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
