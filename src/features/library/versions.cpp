#include "fika/features/library/versions.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include <fmt/core.h>

#include "fika/input/workspace/coordinates.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::library {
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

    /// `1.2` of `group:lib:1.2` or `lib-1.2.jar`, or nothing.
    [[nodiscard]] std::string version() const {
        if (!artifact().empty()) return std::string(after_last(name, ':'));
        const std::string_view file = before_last(after_last(name, '/'), '.');
        for (std::size_t at = 1; at < file.size(); ++at) {
            if (file[at - 1] == '-' && is_digit(file[at])) return std::string(file.substr(at));
        }
        return {};
    }
};

class ClassIndex {
public:
    explicit ClassIndex(const ListedJar& jar) {
        for (const ClassEntry& listed : jar.classes) entries_.emplace(listed.name, listed.entry);
    }

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] const archive::Entry* find(std::string_view name) const {
        const auto* entry = lookup(entries_, name);
        return entry != nullptr ? *entry : nullptr;
    }
    [[nodiscard]] std::size_t shared_with(const ListedJar& jar) const {
        return static_cast<std::size_t>(
            std::ranges::count_if(jar.classes, [&](const ClassEntry& listed) { return find(listed.name) != nullptr; }));
    }

private:
    HashMap<std::string_view, const archive::Entry*> entries_;
};

/// A fat jar without the library that was packed into it.
class ThinnedJar final : public archive::Container {
public:
    ThinnedJar(archive::SharedContainer whole, const HashSet<const archive::Entry*>& hidden)
        : Container(whole->location(), whole->depth()), whole_(std::move(whole)) {
        for (const archive::Entry& entry : whole_->entries()) {
            if (!hidden.contains(&entry)) entries_.push_back(entry);
        }
    }

    [[nodiscard]] std::string location_of(const archive::Entry& entry) const override {
        return whole_->location_of(entry);
    }
    [[nodiscard]] Buffer read(const archive::Entry& entry, const Limit& limit) const override {
        return whole_->read(entry, limit);
    }

private:
    archive::SharedContainer whole_;
};

/// The two jars that the user named.
class JarPair {
public:
    JarPair(const ListedJar& old_jar, const ListedJar& new_jar)
        : old_(old_jar), new_(new_jar), in_old_(old_jar), in_new_(new_jar) {}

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
        const std::string from = old_.version();
        const std::string to = new_.version();
        if (are_identical(context.limits)) {
            context.diagnostics.add("same-version", new_.root->location(),
                                    "its classes are those of " + old_.root->location() +
                                        ", byte for byte. Check what --old and --new name");
        } else if (!to.empty() && is_later(from, to)) {
            context.diagnostics.add(
                "downgrade", new_.root->location(),
                fmt::format("{} comes before {}. Unless this is a downgrade, swap --old and --new", to, from));
        }
    }

    /// Sharing a few classes is not enough: libraries are split, and small ones are copied into large ones.
    [[nodiscard]] bool is_version(const ListedJar& jar) const {
        const auto resembles = [&](const ListedJar& known, const ClassIndex& index) {
            const std::size_t shared = index.shared_with(jar);
            return shared * 2 > std::max(jar.classes.size(), index.size()) || (shared > 0 && same_artifact(jar, known));
        };
        return resembles(old_, in_old_) || resembles(new_, in_new_);
    }

    [[nodiscard]] bool is_packed_into(const ListedJar& jar) const {
        return in_old_.shared_with(jar) * 2 > in_old_.size() || in_new_.shared_with(jar) * 2 > in_new_.size();
    }

    [[nodiscard]] ClassRoot removed_from(const ListedJar& jar) const {
        HashSet<const archive::Entry*> hidden;
        for (const ClassEntry& listed : jar.classes) {
            if (in_old_.find(listed.name) != nullptr || in_new_.find(listed.name) != nullptr)
                hidden.insert(listed.entry);
        }
        if (hidden.size() == jar.classes.size()) {
            throw InputError(jar.root->location(), "it is a version of the library itself",
                             "Name the project that uses the library as the input");
        }
        return {std::make_shared<ThinnedJar>(jar.root->container, hidden), jar.root->prefix};
    }

    void warn_if_hidden_by(const ListedJar& jar, Diagnostics& diagnostics) const {
        const std::size_t shared = in_old_.shared_with(jar);
        if (shared == 0) return;
        diagnostics.add("library-shadowed", jar.root->location(),
                        fmt::format("it comes first on the class path and also has {} of the library, which the "
                                    "upgrade therefore leaves as they are",
                                    counted(shared, "class", "classes")));
    }

private:
    static bool same_artifact(const ListedJar& one, const ListedJar& other) {
        return !one.artifact().empty() && one.artifact() == other.artifact();
    }

    /// By the leading numbers alone, since `2.0-rc1` comes before `2.0` and `2.0-1` after it.
    static bool is_later(const std::string& one, const std::string& other) {
        const auto numbers = [](const std::string& version) {
            std::string text = version.substr(0, version.find_first_not_of("0123456789."));
            while (text.ends_with('.') || text.ends_with(".0")) text.pop_back();
            return text;
        };
        return ::strverscmp(numbers(one).c_str(), numbers(other).c_str()) > 0;
    }

    /// A major version may move every class to a new package.
    [[nodiscard]] bool are_related() const {
        if (in_old_.shared_with(new_) > 0 || same_artifact(old_, new_)) return true;
        HashSet<std::string_view> simple_names;
        for (const ClassEntry& listed : new_.classes) simple_names.insert(after_last(listed.name, '/'));
        const auto moved = std::ranges::count_if(old_.classes, [&](const ClassEntry& listed) {
            return simple_names.contains(after_last(listed.name, '/'));
        });
        return static_cast<std::size_t>(moved) * 2 > old_.classes.size();
    }

    [[nodiscard]] bool are_identical(const Limits& limits) const try {
        return in_old_.size() == in_new_.size() && std::ranges::all_of(old_.classes, [&](const ClassEntry& listed) {
                   const archive::Entry* other = in_new_.find(listed.name);
                   return other != nullptr && old_.root->container->read(*listed.entry, limits.class_size).view() ==
                                                  new_.root->container->read(*other, limits.class_size).view();
               });
    } catch (const FormatError&) {
        return false;  // The entry is reported if it is ever loaded.
    }

    const ListedJar& old_;
    const ListedJar& new_;
    ClassIndex in_old_;
    ClassIndex in_new_;
};

}  // namespace

Placements place_versions(program::ProgramInputs inputs, const ClassRoot& old_jar, const ClassRoot& new_jar,
                          const Context& context) {
    std::vector<ClassRoot> roots{old_jar, new_jar};
    program::ModuleInputs merged;
    for (const program::ModuleInputs& module : inputs.modules)
        merged.classes.insert(merged.classes.end(), module.classes.begin(), module.classes.end());
    roots.insert(roots.end(), merged.classes.begin(), merged.classes.end());
    const std::size_t first_dependency = roots.size();
    std::set<std::string> known;
    for (const ClassRoot& root : merged.classes) known.insert(root.location());
    for (const program::ModuleInputs& module : inputs.modules) {
        for (const program::ClassPathEntry& entry : module.class_path) {
            if (known.insert(entry.root.location()).second) roots.push_back(entry.root);
        }
    }
    std::vector<ListedJar> jars = context.workers.map(roots.size(), [&](std::size_t at) {
        return ListedJar{&roots[at], list_classes(roots[at], inputs.jdk ? inputs.jdk->release : 0, context.limits), {}};
    });
    const workspace::PackageMap no_map;
    workspace::DependencyNamer namer(no_map, context.limits);
    for (ListedJar& jar : jars) jar.name = namer.name(*jar.root);

    const JarPair pair(jars[0], jars[1]);
    pair.check(context);
    for (std::size_t at = 2; at < first_dependency; ++at) {
        if (pair.is_packed_into(jars[at])) merged.classes[at - 2] = pair.removed_from(jars[at]);
    }

    std::optional<std::size_t> first_version;
    for (std::size_t at = first_dependency; at < jars.size(); ++at) {
        if (!pair.is_version(jars[at])) {
            merged.class_path.push_back({roots[at]});
        } else if (!first_version) {
            first_version = at - first_dependency;
        }
    }
    const std::size_t place = first_version.value_or(0);
    for (std::size_t at = 0; at < place; ++at) pair.warn_if_hidden_by(jars[first_dependency + at], context.diagnostics);

    const auto with = [&](const ListedJar& jar) {
        Placement placement{inputs, program::ArtifactId(merged.classes.size() + place), jar.name};
        placement.inputs.modules = {merged};
        std::vector<program::ClassPathEntry>& class_path = placement.inputs.modules.front().class_path;
        class_path.insert(class_path.begin() + static_cast<std::ptrdiff_t>(place), {*jar.root});
        return placement;
    };
    return {with(jars[0]), with(jars[1])};
}

}  // namespace fika::library
