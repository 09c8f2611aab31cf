#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "description.hpp"
#include "fika/input/workspace/enclosing_build.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/file_time.hpp"
#include "fika/support/base/strings.hpp"
#include "maven_classpath.hpp"
#include "paths.hpp"
#include "unpacked.hpp"

namespace fika::workspace {
namespace {

/// One module of the whole build.
struct ReactorModule {
    Pom pom;
    bool optional;  ///< Only a profile builds it.
    ModuleLayout layout;
    bool described = false;
};

/// The POM at `top` and all that it aggregates, in the order in which they are listed.
std::vector<ReactorModule> read_reactor(const Path& top, PomReader& reader) {
    std::vector<ReactorModule> reactor;
    std::set<Path> seen;
    for (std::vector<Pom::Child> pending{{top, false}}; !pending.empty();) {
        const Pom::Child next = std::move(pending.back());
        pending.pop_back();
        if (!is_file(next.file) || !seen.insert(next.file).second) continue;
        const Pom& pom = reactor.emplace_back(ReactorModule{reader.read(next.file), next.in_profile}).pom;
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
        if (candidate.extension() == ".pom") continue;  // A parent in the local repository aggregates nothing here.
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
    return nearest_folder(folder, [](const Path& above) { return is_folder(above / ".mvn"); }).value_or(folder);
}

/// A description is passed over only where a POM was edited and the tests then ran without the extension.
bool is_superseded(const Path& description, const Module& described, const Pom& pom) {
    const auto is_newer = [&](const Path& report) { return modified_at(report) > modified_at(description); };
    return !described.edited_build_file.empty() && std::ranges::any_of(newest_reports(pom.output), is_newer);
}

void add_folders(ModuleLayout& layout, const Pom& pom) {
    Module& module = layout.module;
    if (module.classes.empty() && !list_folder(pom.classes).empty()) {
        module.classes.push_back(pom.classes);
        layout.output = pom.output;
    }
    if (module.test_classes.empty() && !list_folder(pom.test_classes).empty()) {
        module.test_classes.push_back(pom.test_classes);
    }
    // A description lacks the folders of the plugins that its run did not reach.
    for (const Path& folder : pom.sources) add_sources(module.sources, folder);
    for (const Path& folder : pom.test_sources) add_sources(module.test_sources, folder);
    add_usual_sources(module.sources, module.folder, "main");
    add_usual_sources(module.test_sources, module.folder, "test");
    if (!module.classes.empty()) add_sources(module.sources, layout.output / "generated-sources");
    add_sources(module.test_sources, layout.output / "generated-test-sources");
}

/// Whether `jar` is some version of the library in a repository, or a copy of the very version.
bool is_jar_of(Artifact library, const Path& jar) {
    if (!contains(jar.native(), library.name)) return false;
    const std::string version_folder = jar.parent_path().filename();
    if (library.is_stored_at(jar)) {
        library.version = version_folder;
    } else if (version_folder == library.version) {
        return false;  // It is in a repository, under another group.
    }
    return library.classifier_in(jar.filename().native()) == library.classifier;
}

/// Spring Boot's plugin also packs the libraries that Maven calls provided.
void ship_what_is_packed(ModuleLayout& layout, const Context& context) {
    std::vector<Dependency>& class_path = layout.module.class_path;
    if (std::ranges::count(class_path, Scope::provided, &Dependency::scope) == 0) return;
    const std::vector<Dependency> all_packed = packaged_libraries(layout.output, context);
    for (Dependency& dependency : class_path) {
        // Only the jar shows which of them the plugin was told to leave out.
        if (dependency.scope == Scope::provided && layout.makes_boot_jar && all_packed.empty())
            dependency.scope = Scope::unknown;
    }
    for (const Dependency& packed : all_packed) {
        for (Dependency& dependency : class_path) {
            if (dependency.scope == Scope::provided && dependency.path.filename() == packed.path.filename()) {
                dependency.scope = packed.scope;
            }
        }
    }
}

class MavenLayoutFinder {
public:
    MavenLayoutFinder(const Path& folder, const Context& context)
        : context_(context),
          stores_(options_folder(folder), context.limits),
          reader_(command_line_properties(options_folder(folder), context.limits), stores_, context.limits),
          reactor_(read_enclosing_reactor(folder / "pom.xml", reader_)),
          top_(reactor_.front().pom.file.parent_path()),
          checkout_(top_) {
        // A description can name modules that the POMs do not show.
        for (std::size_t at = 0; at < reactor_.size(); ++at) {
            for (const Path& child : describe(reactor_[at])) add_child(at, child / "pom.xml");
            while (!lies_in(reactor_[at].layout.module.folder, checkout_)) checkout_ = checkout_.parent_path();
        }
        ask_for(folder / "pom.xml");
    }

    Layout find() {
        for (ReactorModule& module : reactor_) {
            module.layout.module.uses = folders_used_by(module);
            if (!module.described && !module.layout.is_aggregator) piece_class_path_together(module);
        }
        std::vector<ModuleLayout> layouts;
        for (ReactorModule& module : reactor_) layouts.push_back(std::move(module.layout));
        layouts = link_modules(std::move(layouts), context_.limits);
        for (ModuleLayout& layout : layouts) ship_what_is_packed(layout, context_);
        return {BuildTool::maven, std::move(layouts), command("verify"), command("validate")};
    }

private:
    [[nodiscard]] std::string command(std::string_view phase) const {
        return describing_command(BuildTool::maven, top_, phase);
    }

    /// Returns the folders of the modules that its description names.
    std::vector<Path> describe(ReactorModule& module) const {
        const Pom& pom = module.pom;
        ModuleLayout& layout = module.layout;
        layout = {{pom.artifact.name, pom.file.parent_path()}, pom.output, pom.artifact, pom.exec_files};
        layout.module.encoding = pom.encoding;
        layout.module.agent = pom.agent;
        layout.module.coordinates = pom.artifact.text();
        layout.module.includes = pom.includes;
        layout.module.excludes = pom.excludes;
        layout.is_optional = module.optional;
        layout.makes_boot_jar = pom.makes_boot_jar;
        const Path file = layout.module.folder / "target" / description_file_name;
        std::vector<Path> children;
        if (is_description(file)) {
            ModuleLayout described = layout;
            children = read_description(file, described, stores_, context_.limits);
            module.described = !is_superseded(file, described.module, pom);
            if (module.described) layout = std::move(described);
        }
        add_folders(layout, pom);
        layout.is_aggregator =
            !pom.children.empty() && layout.module.classes.empty() && layout.module.test_classes.empty();
        return children;
    }

    void add_child(std::size_t parent, const Path& file) {
        if (ReactorModule* known = module_at(file)) {
            known->optional = known->layout.is_optional = false;  // The build had its profile.
            return;
        }
        if (!is_file(file)) return;
        reactor_[parent].pom.children.push_back({file, false});
        reactor_.push_back({reader_.read(file), false});
    }

    ReactorModule* module_at(const Path& file) {
        const auto found = std::ranges::find_if(
            reactor_, [&](const ReactorModule& module) { return module.pom.file.native() == file.native(); });
        return found == reactor_.end() ? nullptr : &*found;
    }

    void ask_for(const Path& file) {
        ReactorModule* module = module_at(file);
        if (module == nullptr || module->layout.is_asked_for) return;
        module->layout.is_asked_for = true;
        for (const Pom::Child& child : module->pom.children) ask_for(child.file);
    }

    /// The module that a dependency means, unless it names another release of it.
    [[nodiscard]] const ReactorModule* sibling(const Artifact& dependency) const {
        const auto found = std::ranges::find_if(reactor_, [&](const ReactorModule& module) {
            const Artifact& own = module.pom.artifact;
            return own.same_library(dependency) &&
                   (dependency.version.empty() || dependency.version == own.version || contains(own.version, "${"));
        });
        return found == reactor_.end() ? nullptr : &*found;
    }

    [[nodiscard]] std::vector<Path> folders_used_by(const ReactorModule& user) const {
        std::vector<Path> folders;
        for (std::vector<const ReactorModule*> pending{&user}; !pending.empty();) {
            const std::vector<std::string>& names = pending.back()->pom.used_names;
            pending.pop_back();
            for (const ReactorModule& other : reactor_) {
                if (std::ranges::count(names, other.pom.artifact.name) == 0) continue;
                if (std::ranges::count(folders, other.layout.module.folder) > 0) continue;
                folders.push_back(other.layout.module.folder);
                pending.push_back(&other);
            }
        }
        return folders;
    }

    /// Without a description, a record gives the jars, and the POM gives the scopes of those that it names.
    void piece_class_path_together(ReactorModule& module) {
        RecordedClasspath record = find_maven_classpath(module.pom, checkout_, stores_, context_);
        const Declarations declarations = reader_.declarations(module.pom.file);
        const bool has_record = !record.file.empty();
        const auto is_newer = [&](const Path& file) { return may_be_newer(file, record, module.pom, context_.limits); };
        const bool may_be_stale = !has_record || std::ranges::any_of(declarations.files, is_newer);
        // Unlike a folder of copies or a packed archive, it leaves nothing out.
        const bool is_list = is_file(record.file);
        const bool differs = is_list && contradicts(declarations, record.elements, module.pom.file);
        bool complete = has_record ? !differs : declarations.complete;
        const RecordedClasspath as_found = record;
        std::vector<Declaration> lacked;
        for (const Declaration& declared : declarations.dependencies) {
            const bool was_recorded = apply(declared, record.elements, may_be_stale);
            // What a dependency that the record lacks brings with it is not known.
            const bool is_judged = is_list && (!declared.is_certain_jar || sibling(declared.artifact) == nullptr);
            const bool belongs = declared.scope != Scope::test && (is_list || declared.scope != Scope::provided);
            if (!was_recorded && may_be_stale && !is_judged && belongs) lacked.push_back(declared);
        }
        complete = complete && (lacked.empty() ||
                                were_left_unpacked(lacked, module.pom, as_found, reader_, stores_, context_.limits));
        Module& described = module.layout.module;
        if (has_record) described.build_files = declarations.files;
        described.class_path_record = record.file;
        // If the POM is the older, the command line may have set another version.
        if (differs && may_be_stale) described.edited_build_file = *std::ranges::find_if(declarations.files, is_newer);
        // The modules that it uses only through others are known from the POMs, even where the jars are not.
        for (const Path& folder : complete ? std::vector<Path>() : *module.layout.module.uses) {
            const ReactorModule* used = module_at(folder / "pom.xml");
            const auto is_its_output = [&](const Path& path) {
                return is_output_of(used->layout, path, context_.limits);
            };
            if (used != nullptr && std::ranges::none_of(record.elements, is_its_output, &Dependency::path))
                record.elements.push_back({used->pom.classes});
        }
        module.layout.module.class_path = std::move(record.elements);
        module.layout.module.knows_class_path = complete;
    }

    /// Whether the POM asks for a library that the record lacks, or for another version of one.
    bool contradicts(const Declarations& declarations, std::vector<Dependency>& record, const Path& pom) {
        const auto is_unmet = [&](const Declaration& declared) {
            const Artifact& wanted = declared.artifact;
            // Another module is added from the POM, and has a record of its own.
            if (!declared.is_certain_jar || declared.scope == Scope::test || sibling(wanted) != nullptr) return false;
            const auto found = find_recorded(wanted, record);
            if (found == record.end())
                return declared.scope != Scope::provided && !declarations.may_hide_some &&
                       !reader_.is_relocated(wanted);
            return !wanted.version.empty() && !wanted.classifier_in(found->path.filename().native());
        };
        const auto is_managed_otherwise = [&](const Dependency& recorded) {
            const std::optional<Artifact> found = artifact_in_maven_repository(recorded.path, context_.limits);
            const auto is_it = [&](const Declaration& declared) { return declared.artifact.same_library(*found); };
            if (!found || std::ranges::any_of(declarations.dependencies, is_it)) return false;
            const std::string version = reader_.managed_version(pom, *found);
            return !version.empty() && version != found->version;
        };
        return std::ranges::any_of(declarations.dependencies, is_unmet) ||
               std::ranges::any_of(record, is_managed_otherwise);
    }

    std::vector<Dependency>::iterator find_recorded(const Artifact& wanted, std::vector<Dependency>& class_path) const {
        const ReactorModule* used = sibling(wanted);
        return std::ranges::find_if(class_path, [&](const Dependency& recorded) {
            if (used == nullptr) return is_jar_of(wanted, recorded.path);
            return is_output_of(used->layout, recorded.path, context_.limits) &&
                   is_test_output_of(used->layout, recorded.path) == (wanted.classifier == "tests");
        });
    }

    /// Gives a declared dependency its scope, and adds it if it is missing. Returns whether it was there.
    bool apply(const Declaration& declared, std::vector<Dependency>& class_path, bool may_be_stale) const {
        const Artifact& wanted = declared.artifact;
        const ReactorModule* used = sibling(wanted);
        const bool wants_tests = wanted.classifier == "tests";
        const auto found = find_recorded(wanted, class_path);
        const bool is_outdated = found != class_path.end() && used == nullptr && may_be_stale &&
                                 !wanted.version.empty() && !wanted.classifier_in(found->path.filename().native());
        if (found != class_path.end() && !is_outdated) {
            if (found->scope == Scope::unknown) found->scope = declared.scope;
            return true;
        }
        if (is_outdated) class_path.erase(found);
        if (!declared.is_certain_jar) return false;
        if (used != nullptr) {
            class_path.push_back({wants_tests ? used->pom.test_classes : used->pom.classes, declared.scope});
        } else if (auto jar = stores_.in_repository(wanted.place_in_repository(".jar"))) {
            class_path.push_back({std::move(*jar), declared.scope});
        }
        return false;
    }

    const Context& context_;
    LocalStores stores_;
    PomReader reader_;
    std::vector<ReactorModule> reactor_;
    Path top_;       ///< Of the aggregator, where Maven runs.
    Path checkout_;  ///< Holds every module.
};

}  // namespace

std::vector<Path> maven_module_folders(const Path& folder, const Context& context) {
    const LocalStores stores(options_folder(folder), context.limits);
    PomReader reader(command_line_properties(options_folder(folder), context.limits), stores, context.limits);
    std::vector<Path> folders;
    for (const ReactorModule& module : read_enclosing_reactor(folder / "pom.xml", reader)) {
        if (!module.optional) folders.push_back(module.pom.file.parent_path());
    }
    return folders;
}

bool is_maven_project(const Path& folder) { return is_file(folder / "pom.xml"); }

Layout find_maven_layout(const Path& folder, const Context& context) {
    return MavenLayoutFinder(folder, context).find();
}

}  // namespace fika::workspace
