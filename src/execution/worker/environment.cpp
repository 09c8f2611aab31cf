#include "fika/execution/worker/environment.hpp"

#include "fika/execution/worker/wire.hpp"

namespace fika::worker {
namespace {

/// A sandbox shows a file at its real path, and not the links that lead to it.
void resolve_links(Path& path) {
    std::error_code error;
    const Path real = weakly_canonical(absolute(path, error), error);
    if (!error) path = real;
}

/// What the worker's `Probes.prepare` reads.
void describe_probes(Writer& out, const Instrumented& instrumented) {
    out.count(instrumented.probes.size()).count(instrumented.sites.size());
    for (const SiteCheck& site : instrumented.sites) {
        out.u8(static_cast<std::uint8_t>(site.kind));
        out.text(site.target.owner).text(site.target.name).text(site.target.descriptor);
    }
    out.count(instrumented.switch_keys.size());
    for (const std::vector<std::int32_t>& table : instrumented.switch_keys) {
        out.count(table.size());
        for (const std::int32_t number : table) out.u32(static_cast<std::uint32_t>(number));
    }
}

}  // namespace

std::vector<Path> ClassPath::all() const {
    std::vector<Path> paths = tests;
    for (const auto* part : {&project, &other_tests, &dependencies})
        paths.insert(paths.end(), part->begin(), part->end());
    return paths;
}

Environment::Environment(const Runtime& runtime, ClassPath class_path, const Instrumented& instrumented,
                         SideEffects side_effects, Variation variation)
    : runtime_(runtime),
      class_path_(std::move(class_path)),
      side_effects_(side_effects),
      variation_(variation),
      folder_(runtime.folder()) {
    Writer header;
    header.count(instrumented.classes.size());
    for (const ClassBytes& type : instrumented.classes) header.text(type.name).count(type.bytes.size());
    for (std::vector<Path>* part :
         {&class_path_.tests, &class_path_.project, &class_path_.other_tests, &class_path_.dependencies}) {
        header.count(part->size());
        for (Path& path : *part) {
            resolve_links(path);
            header.text(path.native());
        }
    }
    if (!class_path_.working_folder.empty()) resolve_links(class_path_.working_folder);
    describe_probes(header, instrumented);

    Writer content;
    content.text(header.bytes());
    for (const ClassBytes& type : instrumented.classes) content.raw(type.bytes);
    folder_.write(file(), content.bytes());
}

}  // namespace fika::worker
