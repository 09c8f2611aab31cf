#include "fika/input/workspace/manifest_class_paths.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "fika/input/archive/class_root.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/percent_decoded.hpp"
#include "fika/support/base/strings.hpp"
#include "paths.hpp"

namespace fika::workspace {
namespace {

/// One entry of a `Class-Path`. Only a slash at its end makes it a folder.
struct NamedElement {
    Path path;
    bool is_folder;
};

/// Nothing for a URL of another scheme or host.
std::optional<NamedElement> resolve_url(std::string_view url, const Path& folder) {
    const std::size_t colon = url.find_first_of(":/");
    if (colon != std::string_view::npos && url[colon] == ':') {
        if (lower_case(url.substr(0, colon)) != "file") return std::nullopt;
        url.remove_prefix(colon + 1);
    }
    if (url.starts_with("//localhost/")) url.remove_prefix(url.find('/', 2));
    if (url.empty() || (url.starts_with("//") && !url.starts_with("///"))) return std::nullopt;
    const Path path = (folder / percent_decoded(url.substr(0, url.find('#')))).lexically_normal();
    return NamedElement{path.has_filename() ? path : path.parent_path(), !path.has_filename()};
}

/// A jar, and the folder that its URLs start from.
struct ManifestHolder {
    archive::SharedContainer jar;
    Path folder;
};

std::vector<NamedElement> elements_named_by(const ManifestHolder& holder, const Context& context) {
    const auto read = [&] { return manifest_attribute(*holder.jar, "Class-Path", context.limits); };
    const std::optional<std::string> value = read_or_report(read, [&](const InputError& error) {
        context.diagnostics.add(archive::missing_library("unreadable-dependency", holder.jar->location(),
                                                         "its manifest cannot be read: " + error.cause()));
    });
    const std::string urls = replaced(value.value_or(""), '\t', ' ');
    std::vector<NamedElement> elements;
    for (const std::string_view url : split(urls, ' ')) {
        if (auto element = resolve_url(url, holder.folder)) elements.push_back(std::move(*element));
    }
    return elements;
}

/// `Class-Path: .` is common, and mostly names a folder of anything at all. Its name is in the bytes of a class.
bool is_root_of_classes(const archive::SharedContainer& folder, const Limits& limits) {
    std::set<std::string_view> tried;
    return std::ranges::any_of(archive::list_classes({folder}, 0, limits), [&](const archive::ClassEntry& type) {
        try {
            return tried.insert(type.name.substr(0, type.name.find('/'))).second &&
                   contains(folder->read(*type.entry, limits.class_size).view(), type.name);
        } catch (const FormatError&) {
            return false;
        }
    });
}

/// Opens each file once, by whichever name.
class ManifestReader {
public:
    ManifestReader(archive::Opener& opener, const Context& context) : opener_(opener), context_(context) {}

    /// The JVM follows links to the jars that it is given, but not to those that they name.
    void add_listed(const archive::SharedContainer& container) {
        if (!container || container->depth() > 1) return;
        const Path real = resolved(container->location());
        if (opened_.emplace(real, container).second && container->depth() == 1)
            unread_.push_back({container, real.parent_path()});
    }

    /// Calls `visit(jar, named, missing)` for each jar with a `Class-Path`.
    template <typename Visit>
    void read_all(const Visit& visit) {
        while (!unread_.empty()) {
            const std::vector<ManifestHolder> holders = std::exchange(unread_, {});
            const auto elements = context_.workers.map(
                holders.size(), [&](std::size_t at) { return elements_named_by(holders[at], context_); });
            for (std::size_t at = 0; at < holders.size(); ++at) {
                ManifestClassPaths::Containers named;
                std::vector<Path> missing;
                for (const NamedElement& element : elements[at]) {
                    if (!element.is_folder && !is_file(element.path)) missing.push_back(element.path);
                    if (archive::SharedContainer container = open(element, holders[at])) named.push_back(container);
                }
                if (!elements[at].empty()) visit(holders[at].jar, std::move(named), missing);
            }
        }
    }

private:
    archive::SharedContainer open(const NamedElement& element, const ManifestHolder& holder) {
        if (!(element.is_folder ? is_folder(element.path) : is_file(element.path))) return nullptr;
        const auto [known, added] = opened_.try_emplace(resolved(element.path));
        if (!added) return known->second;
        const bool is_around_jar = element.is_folder && lies_in(holder.folder, element.path);
        const auto report = [&](const InputError& error) {
            if (!is_around_jar)
                context_.diagnostics.add(
                    archive::missing_library("unreadable-dependency", element.path, error.cause()));
        };
        const archive::SharedContainer container = read_or_report([&] { return opener_.open(element.path); }, report);
        if (!container || (is_around_jar && !is_root_of_classes(container, context_.limits))) return nullptr;
        if (!element.is_folder) unread_.push_back({container, element.path.parent_path()});
        return known->second = container;
    }

    archive::Opener& opener_;
    const Context& context_;
    std::map<Path, archive::SharedContainer> opened_;
    std::vector<ManifestHolder> unread_;
};

}  // namespace

ManifestClassPaths::ManifestClassPaths(const Containers& project, const Containers& libraries,
                                       bool has_other_class_path, archive::Opener& opener, const Context& context)
    : project_(project) {
    ManifestReader reader(opener, context);
    for (const Containers* listed : {&project, &libraries}) {
        for (const archive::SharedContainer& container : *listed) reader.add_listed(container);
    }
    reader.read_all([&](const archive::SharedContainer& jar, Containers named, const std::vector<Path>& missing) {
        const bool needs_all = std::ranges::count(project, jar) > 0
                                   ? !named.empty() && !has_other_class_path
                                   : !missing.empty() && archive::list_classes({jar}, 0, context.limits).empty();
        const std::string cause =
            fmt::format("the Class-Path of {} names it, but it does not exist", after_last(jar->location(), '/'));
        for (const Path& path : needs_all ? missing : std::vector<Path>())
            context.diagnostics.add(archive::missing_library("missing-dependency", path, cause));
        named_.emplace(jar.get(), std::move(named));
    });
}

ManifestClassPaths::Containers ManifestClassPaths::expand(std::span<const archive::SharedContainer> listed) const {
    Containers order;
    std::set<const archive::Container*> seen;
    for (Containers left(listed.rbegin(), listed.rend()); !left.empty();) {
        const archive::SharedContainer next = std::move(left.back());
        left.pop_back();
        if (!next || !seen.insert(next.get()).second) continue;
        if (std::ranges::count(project_, next) == 0) order.push_back(next);
        if (const auto named = named_.find(next.get()); named != named_.end())
            left.insert(left.end(), named->second.rbegin(), named->second.rend());
    }
    return order;
}

}  // namespace fika::workspace
