#include "fika/input/workspace/overlays.hpp"

#include <algorithm>
#include <set>

#include "layout.hpp"
#include "paths.hpp"
#include "pom.hpp"

namespace fika::workspace {
namespace {

class OverlayFinder {
public:
    OverlayFinder(const Build& build, const Path& top, const Limits& limits)
        : build_(build), stores_(top, limits), reader_(command_line_properties(top, limits), stores_, limits) {}

    std::vector<Overlay> find() {
        read_poms();
        for (const Pom& pom : poms_) {
            const PomModel model = reader_.model_of(pom.file);
            for (const pugi::xml_node used : model.find_all({"dependencies", "dependency"})) {
                if (is_overlay(used, model)) add(used, model, pom, false);
            }
            for (const pugi::xml_node used : model.find_all({"profiles", "profile", "dependencies", "dependency"})) {
                if (is_overlay(used, model)) add(used, model, pom, true);
            }
            const XmlNodes packaging = model.find_all({"packaging"});
            if (packaging.empty() || model.expand(packaging.front().child_value()) != "war") continue;
            for (const pugi::xml_node item :
                 descend(model.configurations("maven-dependency-plugin"), {"artifactItems", "artifactItem"}))
                add(item, model, pom, false);
        }
        return std::move(overlays_);
    }

private:
    /// The build does not list a module that has nothing but an overlay, so the POMs are followed too.
    void read_poms() {
        std::vector<Path> pending{build_.root / "pom.xml"};
        for (const Module& module : build_.modules) pending.push_back(module.folder / "pom.xml");
        for (std::set<Path> seen; !pending.empty();) {
            const Path file = std::move(pending.back());
            pending.pop_back();
            if (!is_file(file) || !seen.insert(file).second) continue;
            for (const Pom::Child& child : poms_.emplace_back(reader_.read(file)).children) {
                if (!child.in_profile) pending.push_back(child.file);
            }
        }
    }

    static bool is_overlay(pugi::xml_node dependency, const PomModel& model) {
        const std::string type = model.expand(dependency.child_value("type"));
        const std::string scope = model.expand(dependency.child_value("scope"));
        return (type == "war" || type == "zip") && scope != "test" && scope != "provided";
    }

    [[nodiscard]] const Module* module_of(const Pom& pom) const {
        const auto found = std::ranges::find(build_.modules, pom.file.parent_path(), &Module::folder);
        return found == build_.modules.end() ? nullptr : &*found;
    }

    /// What the repository has of a module that lies beside those asked for may be older than its sources.
    bool is_sibling(const Artifact& artifact, const Pom& user) {
        const Module* module = module_of(user);
        return module != nullptr && module->uses && std::ranges::any_of(*module->uses, [&](const Path& folder) {
                   return is_maven_project(folder) && reader_.read(folder / "pom.xml").artifact.same_library(artifact);
               });
    }

    void add(pugi::xml_node stated, const PomModel& model, const Pom& user, bool in_profile) {
        const auto part = [&](const char* name) { return model.expand(stated.child_value(name)); };
        Artifact artifact{part("groupId"), part("artifactId"), part("version"), part("classifier")};
        if (artifact.version.empty()) artifact.version = reader_.managed_version(user.file, artifact);
        const Path place = artifact.place_in_repository('.' + (part("type").empty() ? "jar" : part("type")));
        const std::string name = place.filename();

        const auto own =
            std::ranges::find_if(poms_, [&](const Pom& pom) { return pom.artifact.text() == artifact.text(); });
        if (own != poms_.end()) {
            if (module_of(*own) != nullptr) overlays_.push_back({.name = name, .is_module = true});
            return;
        }
        if (const auto stored = is_sibling(artifact, user) ? std::nullopt : stores_.in_repository(place)) {
            overlays_.push_back({name, *stored});
            return;
        }
        // Once the module is packed, its archive has the files.
        std::vector<Path> packed = files_with_extension(user.output, ".war");
        append(packed, files_with_extension(user.output, ".ear"));
        for (const Path& file : packed) overlays_.push_back({file.filename(), file});
        // Maven would have fetched it if the profile had been active.
        if (packed.empty() && !in_profile) overlays_.push_back({name});
    }

    const Build& build_;
    LocalStores stores_;
    PomReader reader_;
    std::vector<Pom> poms_;
    std::vector<Overlay> overlays_;
};

}  // namespace

std::vector<Overlay> overlays_of(const Build& build, const Limits& limits) {
    if (build.tool != BuildTool::maven) return {};
    const auto has_options = [](const Path& folder) { return is_folder(folder / ".mvn"); };
    return OverlayFinder(build, nearest_folder(build.root, has_options).value_or(build.root), limits).find();
}

}  // namespace fika::workspace
