#include "fika/features/upgrade/versions.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "fika/input/advisories/version.hpp"
#include "fika/input/archive/some_entries.hpp"
#include "fika/input/workspace/coordinates.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "placing.hpp"

namespace fika::upgrade {
namespace {

using archive::ClassEntry;
using archive::ClassRoot;

/// A jar, with what it takes to tell whether another is a version of it.
struct ListedJar {
    const ClassRoot* root = nullptr;
    std::vector<ClassEntry> classes;
    std::string name;

    /// `group:artifact`, or nothing for a jar that is only known by its file.
    [[nodiscard]] std::string_view artifact() const {
        const std::size_t second = name.find(':', name.find(':') + 1);
        return std::string_view(name).substr(0, second == std::string::npos ? 0 : second);
    }
};

/// One of the two jars that the user named, indexed for comparing others with it.
class IndexedJar : public ListedJar {
public:
    explicit IndexedJar(const ListedJar& jar) : ListedJar(jar) {
        for (const ClassEntry& listed : classes) entries_.emplace(listed.name, listed.entry);
        for (const archive::Entry& entry : root->container->entries()) {
            if (!entry.name.ends_with(".class")) resources_.emplace(entry.name, &entry);
        }
    }

    [[nodiscard]] bool has(const ClassEntry& listed) const { return entries_.contains(listed.name); }
    [[nodiscard]] std::size_t shared_with(const ListedJar& jar) const {
        return static_cast<std::size_t>(
            std::ranges::count_if(jar.classes, [&](const ClassEntry& listed) { return has(listed); }));
    }
    [[nodiscard]] bool is_packed_into(const ListedJar& jar) const { return shared_with(jar) * 2 > entries_.size(); }
    [[nodiscard]] bool has_artifact_of(const ListedJar& jar) const {
        return !artifact().empty() && artifact() == jar.artifact();
    }

    /// Sharing a few classes is not enough: libraries are split, and small ones are copied into large ones.
    [[nodiscard]] bool resembles(const ListedJar& jar) const {
        const std::size_t shared = shared_with(jar);
        return shared * 2 > std::max(jar.classes.size(), entries_.size()) || (shared > 0 && has_artifact_of(jar));
    }

    [[nodiscard]] bool has_bytes_of(const ListedJar& jar, const Limits& limits) const try {
        return jar.classes.size() == classes.size() && std::ranges::all_of(jar.classes, [&](const ClassEntry& listed) {
                   return has(listed) && jar.root->container->read(*listed.entry, limits.class_size).view() ==
                                             root->container->read(*entries_.at(listed.name), limits.class_size).view();
               });
    } catch (const FormatError&) {
        return false;  // The entry is reported if it is ever loaded.
    }

    /// A file that was merged with the project's own has other bytes.
    [[nodiscard]] bool has_resource(const ClassRoot& other, const archive::Entry& entry, const Limits& limits) const
        try {
        if (!entry.name.starts_with(other.prefix) || entry.name.ends_with("MANIFEST.MF")) return false;
        const archive::Entry* const* own = lookup(resources_, entry.name.substr(other.prefix.size()));
        return own != nullptr && other.container->read(entry, limits.nested_jar_size).view() ==
                                     root->container->read(**own, limits.nested_jar_size).view();
    } catch (const FormatError&) {
        return false;
    }

private:
    HashMap<std::string_view, const archive::Entry*> entries_;
    HashMap<std::string_view, const archive::Entry*> resources_;
};

/// A fat jar without the library that was packed into it.
archive::SharedContainer thinned_jar(const archive::SharedContainer& whole,
                                     const HashSet<const archive::Entry*>& hidden) {
    std::vector<archive::Entry> shown;
    for (const archive::Entry& entry : whole->entries()) {
        if (!hidden.contains(&entry)) shown.push_back(entry);
    }
    return std::make_shared<const archive::SomeEntries>(whole, std::move(shown), whole->location());
}

/// Which version of the library a jar is, in the order in which an upgrade looks for modules that have it.
enum class Held : std::uint8_t { old_version, new_version, another_version, none };

/// The two jars that the user named.
class JarPair {
public:
    JarPair(const ListedJar& old_jar, const ListedJar& new_jar) : old_(old_jar), new_(new_jar) {}

    void check(const Context& context) const {
        for (const ListedJar* jar : {&old_, &new_}) {
            if (!jar->classes.empty()) continue;
            throw InputError(jar->root->location(), "it holds no classes",
                             "Name the library's jar, not that of its sources or documentation");
        }
        if (!are_related()) {
            throw InputError(new_.root->location(), "it has no class in common with " + old_.root->location(),
                             "Give two versions of one library to --old and --new");
        }
        const std::string from = LibraryName::of(old_.name).version;
        const std::string to = LibraryName::of(new_.name).version;
        if (new_.has_bytes_of(old_, context.limits)) {
            context.diagnostics.add("same-version", new_.root->location(),
                                    "its classes are those of " + old_.root->location() +
                                        ", byte for byte. Check what --old and --new name");
        } else if (!to.empty() && is_later(from, to)) {
            context.diagnostics.add(
                "downgrade", new_.root->location(),
                fmt::format("{} comes before {}. Unless this is a downgrade, swap --old and --new", to, from));
        }
    }

    [[nodiscard]] Held version_in(const ListedJar& jar, const Limits& limits) const {
        const auto is = [&](const IndexedJar& known) {
            return (known.has_artifact_of(jar) && jar.name == known.name) || known.has_bytes_of(jar, limits);
        };
        if (!old_.resembles(jar) && !new_.resembles(jar)) return Held::none;
        return is(old_) ? Held::old_version : is(new_) ? Held::new_version : Held::another_version;
    }

    [[nodiscard]] bool is_packed_into(const ListedJar& jar) const {
        return old_.is_packed_into(jar) || new_.is_packed_into(jar);
    }

    [[nodiscard]] ClassRoot removed_from(const ListedJar& jar, const Limits& limits) const {
        HashSet<const archive::Entry*> hidden;
        for (const ClassEntry& listed : jar.classes) {
            if (old_.has(listed) || new_.has(listed)) hidden.insert(listed.entry);
        }
        if (hidden.size() == jar.classes.size()) {
            throw InputError(jar.root->location(), "it is a version of the library itself",
                             "Name the project that uses the library as the input");
        }
        for (const archive::Entry& entry : jar.root->container->entries()) {
            if (old_.has_resource(*jar.root, entry, limits) || new_.has_resource(*jar.root, entry, limits))
                hidden.insert(&entry);
        }
        return {thinned_jar(jar.root->container, hidden), jar.root->prefix};
    }

    void warn_if_hidden_by(const ListedJar& jar, Diagnostics& diagnostics) const {
        const std::size_t shared = old_.shared_with(jar);
        if (shared == 0) return;
        diagnostics.add("library-shadowed", jar.root->location(),
                        fmt::format("it comes first on the class path and also has {} of the library, which the "
                                    "upgrade therefore leaves as they are",
                                    counted(shared, "class", "classes")));
    }

private:
    /// By the leading numbers alone, since `2.0-rc1` comes before `2.0` and `2.0-1` after it.
    static bool is_later(const std::string& one, const std::string& other) {
        const auto numbers = [](const std::string& version) {
            std::string text = version.substr(0, version.find_first_not_of("0123456789."));
            while (text.ends_with('.') || text.ends_with(".0")) text.pop_back();
            return text;
        };
        return advisories::is_earlier(numbers(other), numbers(one));
    }

    /// A major version may move every class to a new package.
    [[nodiscard]] bool are_related() const {
        if (old_.shared_with(new_) > 0 || old_.has_artifact_of(new_)) return true;
        HashSet<std::string_view> simple_names;
        for (const ClassEntry& listed : new_.classes) simple_names.insert(after_last(listed.name, '/'));
        const auto moved = std::ranges::count_if(old_.classes, [&](const ClassEntry& listed) {
            return simple_names.contains(after_last(listed.name, '/'));
        });
        return static_cast<std::size_t>(moved) * 2 > old_.classes.size();
    }

    IndexedJar old_;
    IndexedJar new_;
};

/// Lists each jar and folder once, however many modules have it.
std::map<std::string, ListedJar> list_jars(const program::ProgramInputs& inputs, std::vector<const ClassRoot*> roots,
                                           const Context& context) {
    for (const program::ModuleInputs& module : inputs.modules) {
        for (const ClassRoot& root : module.classes) roots.push_back(&root);
        for (const program::ClassPathEntry& entry : module.class_path) roots.push_back(&entry.root);
    }
    const workspace::PackageMap no_map;
    workspace::DependencyNamer namer(no_map, context.limits);
    std::map<std::string, ListedJar> jars;
    std::vector<ListedJar*> distinct;
    for (const ClassRoot* root : roots) {
        const auto [jar, added] = jars.try_emplace(root->location());
        if (added) distinct.push_back(&(jar->second = {root, {}, namer.name(*root)}));
    }
    context.workers.for_each(distinct.size(), [&](std::size_t at) {
        distinct[at]->classes = list_classes(*distinct[at]->root, inputs.jdk ? inputs.jdk->release : 0, context.limits);
    });
    return jars;
}

/// Makes the inputs before and after the upgrade, module by module.
class Placer {
public:
    Placer(const program::ProgramInputs& inputs, const ClassRoot& old_jar, const ClassRoot& new_jar,
           const Context& context)
        : inputs_(inputs),
          diagnostics_(context.diagnostics),
          limits_(context.limits),
          jars_(list_jars(inputs, {&old_jar, &new_jar}, context)),
          pair_(listed(old_jar), listed(new_jar)) {
        pair_.check(context);
        for (const program::ModuleInputs& module : inputs.modules) {
            for (const program::ClassPathEntry& entry : module.class_path) {
                const auto [held, added] = held_.try_emplace(entry.root.location());
                if (added) held->second = pair_.version_in(listed(entry.root), context.limits);
                wanted_ = std::min(wanted_, held->second);
            }
        }
    }

    [[nodiscard]] Placement with(const ClassRoot& version) const {
        Placement placement{inputs_, {version.location()}, listed(version).name};
        for (program::ModuleInputs& module : placement.inputs.modules) {
            const auto is_for_tests = [&](const program::ClassPathEntry& entry) {
                return entry.scope == workspace::Scope::test && entry.root.location() == version.location();
            };
            place(version, module);
            if (std::ranges::none_of(module.class_path, is_for_tests) || module.test_classes.empty()) continue;
            take_tests_as_code(module);
            placement.only_in_tests.push_back(module.name);
        }
        return placement;
    }

    [[nodiscard]] Installed installed() const {
        return wanted_ == Held::none          ? Installed::neither
               : wanted_ == Held::new_version ? Installed::new_version
                                              : Installed::old_version;
    }

private:
    [[nodiscard]] const ListedJar& listed(const ClassRoot& root) const { return jars_.at(root.location()); }
    [[nodiscard]] Held held_in(const program::ClassPathEntry& entry) const { return held_.at(entry.root.location()); }

    void place(const ClassRoot& version, program::ModuleInputs& module) const {
        bool was_packed = false;
        for (ClassRoot& root : module.classes) {
            if (!pair_.is_packed_into(listed(root))) continue;
            root = pair_.removed_from(listed(root), limits_);
            was_packed = true;
        }
        std::vector<program::ClassPathEntry>& path = module.class_path;
        const auto is_version = [&](const program::ClassPathEntry& entry) { return held_in(entry) != Held::none; };
        const auto first = std::ranges::find_if(path, is_version);
        if (first == path.end()) {
            if (was_packed || wanted_ == Held::none || !module.knows_class_path) path.insert(path.begin(), {version});
        } else if (std::ranges::any_of(path, [&](const auto& entry) { return held_in(entry) == wanted_; })) {
            for (auto earlier = path.begin(); earlier != first; ++earlier)
                if (earlier->scope != workspace::Scope::test)
                    pair_.warn_if_hidden_by(listed(earlier->root), diagnostics_);
            for (ClassRoot& root : module.test_class_path) {
                const Held* held = lookup(held_, root.location());
                if (held != nullptr && *held != Held::none) root = version;
            }
            first->root = version;
            path.erase(std::remove_if(first + 1, path.end(), is_version), path.end());
        } else {
            diagnostics_.add("other-version", module.folder,
                             fmt::format("this module has {}, so the upgrade does not concern it. To assess it, give "
                                         "that jar to --old",
                                         listed(first->root).name));
        }
    }

    const program::ProgramInputs& inputs_;
    Diagnostics& diagnostics_;
    const Limits& limits_;
    std::map<std::string, ListedJar> jars_;
    JarPair pair_;
    std::map<std::string, Held> held_;
    Held wanted_ = Held::none;
};

}  // namespace

std::vector<program::ArtifactId> Version::jars_in_view() const {
    std::vector<program::ArtifactId> seen = jars;
    std::erase_if(seen, [&](program::ArtifactId jar) { return !jar || !program.sees(jar); });
    sort_unique(seen);
    return seen;
}

std::string Version::location() const { return jars.size() == 1 && jars[0] ? program[jars[0]].root.location() : name; }

Versions Versions::from(program::ModuleId module) const {
    const auto drop_kept = [](Version& side, const Version& other) {
        HashSet<std::string> kept;
        for (const program::ArtifactId jar : other.program.class_path())
            kept.insert(other.program[jar].root.location());
        for (std::size_t at = 0; at < side.jars.size(); ++at) {
            const std::string& location = side.placement.locations[at];
            if (location != other.placement.locations[at] && kept.contains(location)) side.jars[at] = {};
        }
    };
    Versions seen{before.from(module), after.from(module)};
    drop_kept(seen.before, seen.after);
    drop_kept(seen.after, seen.before);
    return seen;
}

Version Placement::in(const program::Program& loaded) const {
    std::map<std::string, program::ArtifactId> ids;
    for (std::size_t at = 0; at < loaded.artifact_count(); ++at)
        ids.emplace(loaded[program::ArtifactId(at)].root.location(), at);
    Version version{loaded, {}, name, *this};
    for (const std::string& location : locations) version.jars.push_back(ids[location]);
    return version;
}

Placements place_versions(const program::ProgramInputs& inputs, const ClassRoot& old_jar, const ClassRoot& new_jar,
                          const Context& context) {
    const Placer placer(inputs, old_jar, new_jar, context);
    Placements placed{placer.with(old_jar), placer.with(new_jar)};
    const LibraryName from = LibraryName::of(placed.before.name);
    placed.moves = {{from.library, from.version, LibraryName::of(placed.after.name).version, false, old_jar.location(),
                     new_jar.location()}};
    placed.installed = placer.installed();
    return placed;
}

}  // namespace fika::upgrade
