#include "pom_model.hpp"

#include <algorithm>
#include <iterator>

#include "fika/support/base/strings.hpp"
#include "paths.hpp"

namespace fika::workspace {

XmlNodes descend(XmlNodes nodes, std::initializer_list<const char*> steps) {
    for (const char* step : steps) {
        XmlNodes children;
        for (const pugi::xml_node node : nodes) {
            for (const pugi::xml_node child : node.children(step)) children.push_back(child);
        }
        nodes = std::move(children);
    }
    return nodes;
}

PomModel::PomModel(XmlNodes lineage, Path folder, const Properties& overrides)
    : lineage_(std::move(lineage)), folder_(std::move(folder)), properties_(overrides) {
    // Maven 4 lets a child leave out its parent's coordinates, so they may be stated only further up.
    for (const pugi::xml_node project : lineage_) {
        for (const std::string name : {"groupId", "artifactId", "version"}) {
            const std::string own = text_of(project, name.c_str());
            const std::string parents = text_of(project.child("parent"), name.c_str());
            if (!own.empty() || !parents.empty()) properties_.emplace("project." + name, own.empty() ? parents : own);
            if (!parents.empty()) properties_.emplace("project.parent." + name, parents);
        }
    }
    properties_.emplace("artifactId", "${project.artifactId}");
    properties_.emplace("basedir", folder_);
    properties_.emplace("project.basedir", folder_);
    for (const pugi::xml_node properties : find_all({"properties"})) {
        for (const pugi::xml_node property : properties.children()) {
            properties_.emplace(property.name(), trim(property.child_value()));
        }
    }
    properties_["project.build.directory"] = build_folder("directory", "target");

    settled_ = properties_;
    for (const pugi::xml_node properties : find_all({"profiles", "profile", "properties"})) {
        for (const pugi::xml_node property : properties.children()) {
            if (!overrides.contains(property.name())) settled_.erase(property.name());
        }
    }
}

PomModel PomModel::with(pugi::xml_node profile, const Properties& overrides) const {
    XmlNodes lineage = lineage_;
    lineage.insert(lineage.begin(), profile);
    return {std::move(lineage), folder_, overrides};
}

PomModel PomModel::with_profiles(const XmlNodes& profiles, const Properties& overrides) const {
    XmlNodes lineage;
    for (const pugi::xml_node project : lineage_) {
        for (auto profile = profiles.rbegin(); profile != profiles.rend(); ++profile) {
            if (profile->root() == project.root()) lineage.push_back(*profile);
        }
        lineage.push_back(project);
    }
    return {std::move(lineage), folder_, overrides};
}

std::string PomModel::expand(std::string_view text) const { return interpolate(trim(text), properties_); }

std::string PomModel::expand_settled(std::string_view text) const { return interpolate(trim(text), settled_); }

Path PomModel::path(std::string_view text) const { return resolved(folder_ / replaced(expand(text), '\\', '/')); }

Path PomModel::build_folder(const char* element, std::string_view usual) const {
    for (const pugi::xml_node stated : find_all({"build", element})) {
        if (!contains(expand(stated.child_value()), "${")) return path(stated.child_value());
    }
    return path(usual);
}

XmlNodes PomModel::configurations(std::string_view plugin_name) const {
    XmlNodes plugins;
    for (const auto& found :
         {find_all({"build", "plugins", "plugin"}), find_all({"build", "pluginManagement", "plugins", "plugin"}),
          find_all({"profiles", "profile", "build", "plugins", "plugin"})}) {
        std::ranges::copy_if(found, std::back_inserter(plugins),
                             [&](pugi::xml_node plugin) { return text_of(plugin, "artifactId") == plugin_name; });
    }
    XmlNodes result = descend(plugins, {"configuration"});
    std::ranges::copy(descend(plugins, {"executions", "execution", "configuration"}), std::back_inserter(result));
    return result;
}

}  // namespace fika::workspace
