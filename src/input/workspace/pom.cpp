#include "pom.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// A module or parent is named by its folder or its file.
Path pom_at(const Path& folder, std::string_view relative) {
    const Path place = resolved(folder / replaced(relative, '\\', '/'));
    return is_folder(place) ? place / "pom.xml" : place;
}

/// A POM seen through its parents.
class Model {
public:
    /// `lineage` holds the `project` elements, the module's own first.
    Model(std::vector<pugi::xml_node> lineage, Path folder, Properties overrides)
        : lineage_(std::move(lineage)), folder_(std::move(folder)), properties_(std::move(overrides)) {
        const pugi::xml_node own = lineage_.front();
        for (const char* name : {"groupId", "artifactId", "version"}) {
            properties_.emplace(std::string("project.") + name,
                                text_of(own.child(name) ? own : own.child("parent"), name));
            properties_.emplace(std::string("project.parent.") + name, text_of(own.child("parent"), name));
        }
        properties_.emplace("artifactId", text_of(own, "artifactId"));
        properties_.emplace("basedir", folder_);
        properties_.emplace("project.basedir", folder_);
        for (const pugi::xml_node properties : find_all({"properties"})) {
            for (const pugi::xml_node property : properties.children()) {
                properties_.emplace(property.name(), trim(property.child_value()));
            }
        }
        properties_["project.build.directory"] = build_folder("directory", "target");
    }

    [[nodiscard]] std::string expand(std::string_view text) const { return interpolate(trim(text), properties_); }
    [[nodiscard]] Path path(std::string_view text) const {
        return resolved(folder_ / replaced(expand(text), '\\', '/'));
    }

    /// The nearest setting of `build` whose properties are all known, or else Maven's default.
    [[nodiscard]] Path build_folder(const char* element, std::string_view usual) const {
        for (const pugi::xml_node stated : find_all({"build", element})) {
            if (!contains(expand(stated.child_value()), "${")) return path(stated.child_value());
        }
        return path(usual);
    }

    /// The elements at `steps` below each `project`, nearest POM first.
    [[nodiscard]] std::vector<pugi::xml_node> find_all(std::initializer_list<const char*> steps) const {
        return descend(lineage_, steps);
    }

    /// The `configuration` elements of a plugin, and of its executions, wherever it is mentioned.
    [[nodiscard]] std::vector<pugi::xml_node> configurations(std::string_view plugin_name) const {
        std::vector<pugi::xml_node> plugins;
        for (const auto& found :
             {find_all({"build", "plugins", "plugin"}), find_all({"build", "pluginManagement", "plugins", "plugin"}),
              find_all({"profiles", "profile", "build", "plugins", "plugin"})}) {
            std::ranges::copy_if(found, std::back_inserter(plugins),
                                 [&](pugi::xml_node plugin) { return text_of(plugin, "artifactId") == plugin_name; });
        }
        std::vector<pugi::xml_node> result = descend(plugins, {"configuration"});
        std::ranges::copy(descend(plugins, {"executions", "execution", "configuration"}), std::back_inserter(result));
        return result;
    }

    static std::vector<pugi::xml_node> descend(std::vector<pugi::xml_node> nodes,
                                               std::initializer_list<const char*> steps) {
        for (const char* step : steps) {
            std::vector<pugi::xml_node> children;
            for (const pugi::xml_node node : nodes) {
                for (const pugi::xml_node child : node.children(step)) children.push_back(child);
            }
            nodes = std::move(children);
        }
        return nodes;
    }

private:
    std::vector<pugi::xml_node> lineage_;
    Path folder_;
    Properties properties_;
};

void add_children(Pom& pom, const Model& model, pugi::xml_node holder, bool in_profile) {
    for (const auto& listed :
         {Model::descend({holder}, {"modules", "module"}), Model::descend({holder}, {"subprojects", "subproject"})}) {
        for (const pugi::xml_node child : listed) {
            pom.children.push_back({pom_at(pom.file.parent_path(), model.expand(child.child_value())), in_profile});
        }
    }
}

/// Source folders that the build helper and the Kotlin plugin add.
void add_plugin_sources(Pom& pom, const Model& model) {
    for (const auto& [plugin, list] :
         {std::pair("build-helper-maven-plugin", "sources"), std::pair("kotlin-maven-plugin", "sourceDirs")}) {
        for (const pugi::xml_node configuration : model.configurations(plugin)) {
            const bool for_tests = contains(text_of(configuration.parent().child("goals"), "goal"), "test");
            for (const pugi::xml_node source : configuration.child(list).children()) {
                if (trim(source.child_value()).empty()) continue;
                (for_tests ? pom.test_sources : pom.sources).push_back(model.path(source.child_value()));
            }
        }
    }
}

void add_exec_files(Pom& pom, const Model& model) {
    for (const pugi::xml_node file : Model::descend(model.configurations("jacoco-maven-plugin"), {"destFile"})) {
        pom.exec_files.push_back(model.path(file.child_value()));
    }
    pom.exec_files.push_back(model.path("${jacoco.destFile}"));
}

}  // namespace

pugi::xml_node PomReader::project_in(const Path& file) {
    auto found = documents_.find(file);
    if (found == documents_.end()) found = documents_.emplace(file, read_xml(file, limits_)).first;
    const pugi::xml_node project = found->second.child("project");
    if (!project) throw InputError(file, "it is not a Maven POM", "Name the project's jars or class folders instead");
    return project;
}

std::vector<Path> PomReader::parents_of(const Path& file) {
    std::vector<Path> parents;
    for (Path child = file;; child = parents.back()) {
        const pugi::xml_node stated = project_in(child).child("parent");
        const std::string relative = stated.child("relativePath") ? text_of(stated, "relativePath") : "..";
        const Path parent = pom_at(child.parent_path(), relative);
        if (!stated || parent == file || std::ranges::count(parents, parent) > 0 || !is_file(parent)) return parents;
        // Maven 4 lets a child leave out its parent's name.
        const std::string name = text_of(stated, "artifactId");
        if (!name.empty() && name != text_of(project_in(parent), "artifactId")) return parents;
        parents.push_back(parent);
    }
}

Pom PomReader::read(const Path& file) {
    Pom pom{.file = file, .parents = parents_of(file)};
    const pugi::xml_node project = project_in(file);
    std::vector lineage{project};
    for (const Path& parent : pom.parents) lineage.push_back(project_in(parent));
    const Model model(std::move(lineage), file.parent_path(), overrides_);

    pom.artifact = Artifact::parse(model.expand("${project.groupId}:${project.artifactId}:${project.version}"));
    add_children(pom, model, project, false);
    for (const pugi::xml_node profile : project.child("profiles").children()) add_children(pom, model, profile, true);
    for (const pugi::xml_node dependency : model.find_all({"dependencies", "dependency"})) {
        if (model.expand(dependency.child_value("scope")) == "test") continue;
        pom.dependencies.push_back(
            {model.expand(dependency.child_value("groupId")), model.expand(dependency.child_value("artifactId"))});
    }
    for (const auto& used :
         {model.find_all({"dependencies", "dependency"}),
          model.find_all({"profiles", "profile", "dependencies", "dependency"}),
          model.find_all({"build", "plugins", "plugin"}),
          model.find_all({"build", "plugins", "plugin", "dependencies", "dependency"}),
          Model::descend(model.configurations("maven-compiler-plugin"), {"annotationProcessorPaths", "path"})}) {
        for (const pugi::xml_node artifact : used)
            pom.used_names.push_back(model.expand(artifact.child_value("artifactId")));
    }

    pom.output = model.path("${project.build.directory}");
    pom.classes = model.build_folder("outputDirectory", "${project.build.directory}/classes");
    pom.test_classes = model.build_folder("testOutputDirectory", "${project.build.directory}/test-classes");
    pom.sources = {model.build_folder("sourceDirectory", "src/main/java")};
    pom.test_sources = {model.build_folder("testSourceDirectory", "src/test/java")};
    add_plugin_sources(pom, model);
    add_exec_files(pom, model);
    return pom;
}

}  // namespace fika::workspace
