#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "layout.hpp"
#include "maven_classpath.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// One module of the whole build.
struct ReactorModule {
    Pom pom;
    bool optional;  ///< Only a profile builds it.
    Module module;
    bool has_sources;  ///< Written by hand, as opposed to generated.
    bool selected = false;
};

ReactorModule describe_module(Pom pom, bool optional) {
    Module module{pom.artifact.name, pom.file.parent_path()};
    if (!list_folder(pom.classes).empty()) module.classes.push_back(pom.classes);
    if (!list_folder(pom.test_classes).empty()) module.test_classes.push_back(pom.test_classes);
    for (const Path& folder : pom.sources) add_sources(module.sources, folder);
    for (const Path& folder : pom.test_sources) add_sources(module.test_sources, folder);
    add_usual_sources(module.sources, module.folder, "main");
    add_usual_sources(module.test_sources, module.folder, "test");
    const bool has_sources = !module.sources.empty();
    add_sources(module.sources, pom.output / "generated-sources");
    add_sources(module.test_sources, pom.output / "generated-test-sources");
    return {std::move(pom), optional, std::move(module), has_sources};
}

/// The POM at `top` and all that it aggregates, in the order in which they are listed.
std::vector<ReactorModule> read_reactor(const Path& top, PomReader& reader) {
    std::vector<ReactorModule> reactor;
    std::set<Path> seen;
    for (std::vector<Pom::Child> pending{{top, false}}; !pending.empty();) {
        const Pom::Child next = std::move(pending.back());
        pending.pop_back();
        if (!is_file(next.file) || !seen.insert(next.file).second) continue;
        const Pom& pom = reactor.emplace_back(describe_module(reader.read(next.file), next.in_profile)).pom;
        for (auto child = pom.children.rbegin(); child != pom.children.rend(); ++child) {
            pending.push_back({child->file, child->in_profile || next.in_profile});
        }
    }
    return reactor;
}

/// The largest build that `file` is part of. Its aggregator is a parent, or lies in a folder above.
std::vector<ReactorModule> read_enclosing_reactor(const Path& file, PomReader& reader) {
    std::vector<ReactorModule> largest = read_reactor(file, reader);
    std::vector<Path> candidates = largest.front().pom.parents;
    for (Path folder = file.parent_path(); folder.has_relative_path();) {
        folder = folder.parent_path();
        candidates.push_back(folder / "pom.xml");
    }
    sort_unique(candidates);
    for (const Path& candidate : candidates) {
        try {
            std::vector<ReactorModule> reactor = read_reactor(candidate, reader);
            const auto is_ours = [&](const ReactorModule& module) { return module.pom.file == file; };
            if (reactor.size() > largest.size() && std::ranges::any_of(reactor, is_ours)) largest = std::move(reactor);
        } catch (const InputError&) {
            continue;  // A broken POM elsewhere on the disk is no reason to fail.
        }
    }
    return largest;
}

/// The nearest folder with `.mvn/`, from which Maven takes its options.
Path options_folder(const Path& folder) {
    for (Path above = folder; above.has_relative_path(); above = above.parent_path()) {
        if (is_folder(above / ".mvn")) return above;
    }
    return folder;
}

/// Whether an element of a class path is a module's own output: in place, installed, or copied.
bool is_output_of(const ReactorModule& module, const Path& element, const Limits& limits) {
    const Pom& pom = module.pom;
    if (element.native() == pom.classes.native() || element.native() == pom.test_classes.native()) return true;
    const std::string_view file_name = after_last(element.native(), '/');
    if (before_last(element.native(), '/') == pom.output.native()) return true;
    if (!contains(file_name, pom.artifact.name)) return false;
    if (pom.artifact.is_stored_at(element)) return true;
    return pom.artifact.classifier_in(file_name) && !artifact_in_maven_repository(element, limits);
}

class MavenLayoutFinder {
public:
    MavenLayoutFinder(const Path& folder, const Context& context)
        : context_(context),
          stores_(options_folder(folder), context.limits),
          reader_(command_line_properties(options_folder(folder), context.limits), context.limits),
          reactor_(read_enclosing_reactor(folder / "pom.xml", reader_)),
          top_(reactor_.front().module.folder),
          checkout_(top_) {
        for (const ReactorModule& module : reactor_) {
            while (!is_within(module.module.folder, checkout_)) checkout_ = checkout_.parent_path();
        }
        select(folder / "pom.xml");
    }

    Layout find() {
        Layout layout{BuildTool::maven,
                      {},
                      command("verify"),
                      command(fmt::format("test-compile dependency:build-classpath -Dmdep.outputFile=target/{}",
                                          classpath_file_name))};
        // Reading a class path can select further modules.
        std::vector<ModuleLayout> found;
        for (std::size_t at = 0; at < selected_.size(); ++at) found.push_back(read_classpath(*selected_[at]));
        for (std::size_t at = 0; at < selected_.size(); ++at) {
            const ReactorModule& module = *selected_[at];
            found[at].module = module.module;
            found[at].module.uses = folders_used_by(module);
            if (found[at].lacks_classpath && is_supplied(module, found)) found[at].lacks_classpath = false;
            if (module.optional && module.module.classes.empty()) found[at].module.sources.clear();
        }
        layout.modules = std::move(found);
        return layout;
    }

private:
    [[nodiscard]] std::string command(std::string_view arguments) const {
        return tool_command(top_, "mvnw", "mvn", arguments);
    }

    void select(const Path& file) {
        const auto found = std::ranges::find_if(reactor_, [&](const auto& module) { return module.pom.file == file; });
        if (found == reactor_.end() || !mark(*found)) return;
        for (const Pom::Child& child : found->pom.children) select(child.file);
    }

    bool mark(ReactorModule& module) {
        if (std::exchange(module.selected, true)) return false;
        selected_.push_back(&module);
        return true;
    }

    ReactorModule* sibling(const Artifact& dependency) {
        const auto found = std::ranges::find_if(
            reactor_, [&](const ReactorModule& module) { return module.pom.artifact.same_library(dependency); });
        return found == reactor_.end() ? nullptr : &*found;
    }

    [[nodiscard]] std::vector<Path> folders_used_by(const ReactorModule& user) const {
        std::vector<Path> folders;
        for (std::vector<const ReactorModule*> pending{&user}; !pending.empty();) {
            const std::vector<std::string>& names = pending.back()->pom.used_names;
            pending.pop_back();
            for (const ReactorModule& other : reactor_) {
                if (std::ranges::count(names, other.pom.artifact.name) == 0) continue;
                if (std::ranges::count(folders, other.module.folder) > 0) continue;
                folders.push_back(other.module.folder);
                pending.push_back(&other);
            }
        }
        return folders;
    }

    ModuleLayout read_classpath(ReactorModule& module) {
        ModuleLayout layout{.output = module.pom.output, .exec_files = module.pom.exec_files};
        if (module.module.classes.empty() && module.module.test_classes.empty()) return layout;
        for (const Artifact& dependency : module.pom.dependencies) {
            if (ReactorModule* used = sibling(dependency)) mark(*used);
        }
        const RecordedClasspath recorded = find_maven_classpath(module.pom, checkout_, stores_, context_);
        for (const Path& element : recorded.elements) {
            const bool holds_classes =
                has_extension(element, ".jar") || has_extension(element, ".zip") || is_folder(element);
            if (holds_classes && !claim_for_module(element)) layout.libraries.push_back(element);
        }
        layout.lacks_classpath = !recorded.complete && !module.module.classes.empty();
        return layout;
    }

    /// Whether the element is the project's own code.
    bool claim_for_module(const Path& element) {
        for (ReactorModule& owner : reactor_) {
            if (!is_output_of(owner, element, context_.limits)) continue;
            Module& module = owner.module;
            // A module without code only repackages libraries.
            if (module.classes.empty() && module.test_classes.empty() && !owner.has_sources) return false;
            // After `mvn -pl`, the installed jar can be all that there is of a sibling.
            if (module.classes.empty() && is_file(element) &&
                owner.pom.artifact.classifier_in(element.filename().native()) == "") {
                module.classes.push_back(element);
            }
            mark(owner);
            return true;
        }
        return false;
    }

    /// A module without tests has no record, but those of its users may hold all that it declares.
    bool is_supplied(const ReactorModule& module, const std::vector<ModuleLayout>& found) {
        return std::ranges::all_of(module.pom.dependencies, [&](const Artifact& dependency) {
            const auto supplies = [&](const Path& jar) {
                return contains(jar.native(), dependency.name) && dependency.is_stored_at(jar) && is_file(jar);
            };
            return sibling(dependency) != nullptr || std::ranges::any_of(found, [&](const ModuleLayout& other) {
                       return !other.lacks_classpath && std::ranges::any_of(other.libraries, supplies);
                   });
        });
    }

    const Context& context_;
    LocalStores stores_;
    PomReader reader_;
    std::vector<ReactorModule> reactor_;
    Path top_;       ///< Of the aggregator, where Maven runs.
    Path checkout_;  ///< Holds every module.
    std::vector<ReactorModule*> selected_;
};

}  // namespace

bool is_maven_project(const Path& folder) { return is_file(folder / "pom.xml"); }

Layout find_maven_layout(const Path& folder, const Context& context) {
    return MavenLayoutFinder(folder, context).find();
}

}  // namespace fika::workspace
