#include "fika/model/program/program.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "libraries.hpp"

namespace fika::program {
namespace {

struct ProjectEntry {
    archive::ClassEntry listed;
    const archive::Container* container;
    ArtifactId artifact;

    [[nodiscard]] std::string location() const { return container->location_of(*listed.entry); }
};

struct Parsed {
    std::unique_ptr<Class> type;
    std::string fault;
};

Parsed parse_project_class(const ProjectEntry& entry, const Limits& limits) {
    try {
        classfile::ClassFile file = classfile::parse(entry.container->read(*entry.listed.entry, limits.class_size));
        if (file.access.is_module()) return {};
        check_methods(file);
        return {std::make_unique<Class>(std::move(file), Origin::project, entry.artifact)};
    } catch (const FormatError& error) {
        return {nullptr, error.what()};
    }
}

bool is_project_class(const ProgramInputs& inputs, std::string_view name) {
    return (inputs.project_packages.empty() || inputs.project_packages.holds(name)) &&
           !inputs.shaded_packages.holds(name);
}

/// Whether an entry must be parsed to tell whose it is. A class is named by its bytes, and its path can have
/// folders in front of its package.
bool may_be_project_class(const ProgramInputs& inputs, std::string_view path) {
    if (inputs.shaded_packages.holds(path)) return false;
    while (!is_project_class(inputs, path)) {
        const std::size_t slash = path.find('/');
        if (slash == std::string_view::npos) return false;
        path.remove_prefix(slash + 1);
    }
    return true;
}

[[noreturn]] void throw_no_project(const ProgramInputs& inputs, std::span<const ProjectEntry> entries,
                                   std::span<const Parsed> parsed, bool has_other_classes) {
    const std::string location = inputs.project.empty() ? "the input" : inputs.project.front().location();
    for (std::size_t at = 0; at < parsed.size(); ++at) {
        if (parsed[at].fault.empty()) continue;
        throw InputError(entries[at].location(), parsed[at].fault + ", and no other class can be read",
                         "Build the project again");
    }
    if (has_other_classes) {
        throw InputError(location, "none of its classes is in the project's packages",
                         "Name a package that it has, and do not mark all of it as shaded");
    }
    throw InputError(location, "it holds no classes", "Build the project, and name its jar or its folder of classes");
}

}  // namespace

Program::Program(ProgramInputs inputs, const Context& context) {
    const unsigned java_release = inputs.jdk ? inputs.jdk->release : 0;
    libraries_ = std::make_unique<Libraries>(std::move(inputs.jdk), context);
    for (const archive::ClassRoot& root : inputs.project) artifacts_.add({root, true});
    for (const archive::ClassRoot& root : inputs.dependencies) artifacts_.add({root, false});
    const auto listings = context.workers.map(artifacts_.size(), [&](std::size_t at) {
        return list_classes(artifacts_[ArtifactId(at)].root, java_release, context.limits);
    });

    std::vector<ProjectEntry> entries;
    std::vector<ProjectEntry> bundled;
    for (std::size_t at = 0; at < inputs.project.size(); ++at) {
        for (const archive::ClassEntry& listed : listings[at]) {
            (may_be_project_class(inputs, listed.name) ? entries : bundled)
                .push_back({listed, inputs.project[at].container.get(), ArtifactId(at)});
        }
    }

    // Task 0 indexes the class path while the other threads start on the project.
    std::vector<Parsed> parsed(entries.size());
    context.workers.for_each(entries.size() + 1, [&](std::size_t task) {
        if (task > 0) {
            parsed[task - 1] = parse_project_class(entries[task - 1], context.limits);
            return;
        }
        std::size_t count = bundled.size();
        for (std::size_t at = inputs.project.size(); at < listings.size(); ++at) count += listings[at].size();
        libraries_->reserve(count);
        for (std::size_t at = inputs.project.size(); at < listings.size(); ++at) {
            const archive::Container& container = *artifacts_[ArtifactId(at)].root.container;
            for (const archive::ClassEntry& listed : listings[at]) libraries_->add(listed, container, ArtifactId(at));
        }
    });

    by_name_.reserve(entries.size());
    for (std::size_t at = 0; at < entries.size(); ++at) {
        std::unique_ptr<Class>& type = parsed[at].type;
        if (!type) {
            if (parsed[at].fault.empty()) continue;
            context.diagnostics.add("unreadable-class", entries[at].location(),
                                    parsed[at].fault + "; its calls are not in the results. Build the project again");
            unreadable_.emplace(entries[at].listed.name, entries[at].artifact);
        } else if (!is_project_class(inputs, type->name())) {
            bundled.push_back(entries[at]);
        } else if (const auto [first, added] = by_name_.emplace(type->name(), type.get()); added) {
            owned_.push_back(std::move(type));
        } else if (first->second->file().bytes.view() != type->file().bytes.view()) {
            context.diagnostics.add("duplicate-class", entries[at].location(),
                                    fmt::format("{} has another class of this name, and that one is analysed",
                                                artifacts_[first->second->artifact()].root.location()));
        }
    }
    if (owned_.empty()) throw_no_project(inputs, entries, parsed, !bundled.empty());

    // After the class path, whose jars tell where a copy in a fat jar came from.
    for (const ProjectEntry& entry : bundled) {
        if (libraries_->provenance(entry.listed.name).origin != Origin::missing) continue;
        libraries_->add(entry.listed, *entry.container, entry.artifact);
    }
    libraries_->seal();
    number_project();
}

Program::~Program() = default;

void Program::number_project() {
    std::ranges::sort(owned_, [](const auto& a, const auto& b) { return a->name() < b->name(); });
    for (const std::unique_ptr<Class>& type : owned_) {
        type->id_ = ClassId(classes_.size());
        classes_.push_back(type.get());
        for (Method& method : type->methods_) method.id = methods_.add(&method);
    }
}

bool Program::has_jdk() const { return libraries_->jdk().has_value(); }
bool Program::jdk_has_package(std::string_view package) const { return libraries_->jdk_has_package(package); }
std::vector<std::string_view> Program::dependency_class_names() const { return libraries_->dependency_class_names(); }
std::size_t Program::classes_loaded_on_demand() const { return libraries_->loaded_count(); }

const Class* Program::find_in_project(std::string_view name) const {
    const Class* const* found = lookup(by_name_, name);
    return found != nullptr ? *found : nullptr;
}

Provenance Program::provenance(std::string_view name) const {
    if (const Class* type = find_in_project(name)) return {Origin::project, type->artifact()};
    if (const ArtifactId* artifact = lookup(unreadable_, name)) return {Origin::project, *artifact};
    return libraries_->provenance(name);
}

const Class* Program::find(std::string_view name) const {
    const Class* type = find_in_project(name);
    return type != nullptr ? type : libraries_->find(name);
}

}  // namespace fika::program
