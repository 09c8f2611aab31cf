#include "configuration.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"
#include "named_types.hpp"

namespace fika::callgraph {

using frameworks::Meaning;
using program::Class;
using program::Method;

namespace {

/// The server compiles it to classes that are not among the inputs.
bool is_server_page(std::string_view name) {
    const std::string_view ending = after_last(name, '.');
    return ending.starts_with("jsp") || ending == "tag" || ending == "tagx";
}

}  // namespace

std::vector<std::string> Configuration::words_in(const Resource& resource) {
    std::optional<std::vector<std::string>> words = resources_.words_in(resource);
    has_unreadable_file_ = has_unreadable_file_ || !words;
    return words ? std::move(*words) : std::vector<std::string>();
}

DependencyEdge Configuration::enter(const Resource& resource, EdgeKind kind) {
    const bool is_own = !resource.artifact || program_[resource.artifact].holds_project;
    return graph_.enter(
        {.kind = kind, .file = resource.name, .artifact = is_own ? program::ArtifactId() : resource.artifact});
}

/// The service of a library that ships is loaded by that library, whose code shows whether it gets so far.
bool Configuration::is_loaded_from_outside(std::string_view service) const {
    const std::string name = replaced(service, '.', '/');
    if (means(name, Meaning::compiler_service)) return false;
    const Class* type = program_.find(name);
    return !is_dependency(type) || managed_.is_container_api(*type);
}

void Configuration::read_unasked() {
    for (const Resource& resource : resources_.of_project()) read_own(resource);
    for (const Resource& resource : resources_.build_files()) read_build_file(resource);
    for (const Resource& resource : resources_.of_libraries()) {
        const std::string_view name = resource.name;
        if (name == manifest_file) {
            read_manifest(resource);
        } else if (name.starts_with(services_folder)) {
            if (is_loaded_from_outside(name.substr(services_folder.size()))) {
                read_registry(enter(resource, EdgeKind::service), resource);
            } else {
                words_in(resource);  // Whoever loads it, damage could hide a provider.
            }
        } else if (name.starts_with("META-INF/") && means(name, Meaning::registry_file)) {
            read_registry(enter(resource, EdgeKind::container), resource);
        }
    }
}

void Configuration::read_own(const Resource& resource) {
    const std::vector<std::string> owned = words_in(resource);
    std::vector<std::string_view> words(owned.begin(), owned.end());
    if (is_server_page(resource.name)) {
        for (const std::string& word : owned) {
            words.push_back(after_last(word, '.'));
            // Its code can go on from a class that it names to others that it does not.
            has_unreadable_file_ = has_unreadable_file_ || word == "import" || class_spelled(program_, word) != nullptr;
        }
    }
    sort_unique(words);
    const DependencyEdge from =
        enter(resource, resource.name.starts_with(services_folder) ? EdgeKind::service : EdgeKind::configuration);
    for (const std::string_view word : words) {
        if (const Class* type = class_spelled(program_, word)) {
            managed_.start(from, *type);
            managed_.call_named(from, *type, words);
            const std::string_view member = after_last(word, '.');
            managed_.call_named(from, *type, {&member, 1});
        } else if (resource.name.ends_with(".xml")) {
            managed_.scan(word);
        }
    }
}

/// The build writes the main class and the agents into a manifest that a folder of classes does not have yet.
void Configuration::read_build_file(const Resource& resource) {
    const DependencyEdge from = enter(resource, EdgeKind::configuration);
    for (const std::string& word : words_in(resource)) {
        const Class* type = class_spelled(program_, word);
        if (!is_dependency(type)) continue;
        const auto launches = [](const Method* method) {
            return method->access().is_static() && method->name().ends_with("main");
        };
        if (std::ranges::any_of(methods_from_dependencies(program_, *type), launches)) managed_.start(from, *type);
    }
}

void Configuration::read_registry(const DependencyEdge& from, const Resource& resource) {
    std::vector<std::string> words = words_in(resource);
    // Some registries are folders of empty files.
    if (words.empty() && !resource.name.starts_with(services_folder))
        words.emplace_back(after_last(resource.name, '/'));
    for (const std::string& word : words) {
        const Class* type = class_spelled(program_, word);
        if (type != nullptr && managed_.has_container(*type)) managed_.start(from, *type);
    }
}

/// A library's own `Main-Class` is a tool that comes with it, and no part of the project.
void Configuration::read_manifest(const Resource& resource) {
    const std::vector<std::string> words = words_in(resource);
    for (std::size_t at = 2; at < words.size(); ++at) {
        const std::string key = words[at - 2] + '-' + words[at - 1];
        if (key != "Premain-Class" && key != "Agent-Class" && key != "Bundle-Activator") continue;
        const Class* type = class_spelled(program_, words[at]);
        if (type != nullptr && managed_.has_container(*type) && !means(type->name(), Meaning::test_library) &&
            !means(type->name(), Meaning::starts_no_class))
            managed_.start(enter(resource, EdgeKind::container), *type);
    }
}

void Configuration::note(const Method& method, const MethodSummary& summary) {
    for (const auto& [offset, text] : summary.paths) {
        for (const Resource& resource : resources_.meant_by(text, *method.owner))
            requests_.push_back({&method, offset, &resource});
    }
}

void Configuration::apply() {
    for (const Request& request : std::exchange(requests_, {})) {
        NodeId& group = groups_[request.resource];
        if (!group) {
            group = graph_.add_group();
            read_registry({group}, *request.resource);
        }
        graph_.connect(graph_.leave(*request.method, request.offset, EdgeKind::configuration), group);
    }
}

}  // namespace fika::callgraph
