#include <algorithm>
#include <array>

#include <pugixml.hpp>

#include "fika/input/archive/class_root.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/hash_map.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::archive {
namespace {

/// Tells the authors' code from packed libraries by the layouts of Spring Boot and Jakarta EE.
class Unpacker {
public:
    Unpacker(Opener& opener, const Context& context) : opener_(opener), context_(context) {}

    /// `base` is empty, or the folder of a module that an EAR holds unpacked.
    void unpack(const SharedContainer& container, const std::string& base = {}) {
        for (const char* inf : {"BOOT-INF/", "WEB-INF/"}) {
            if (!is_laid_out_below(*container, base, inf)) continue;
            // Classes at the top are Boot's loader: neither the project nor a dependency of it.
            own_.push_back({container, base + inf + "classes/"});
            add_libraries(container, base + inf);
            return;
        }
        if (is_enterprise_archive(*container, base)) {
            unpack_enterprise_archive(container);
        } else {
            own_.push_back({container, base});
        }
    }

    /// Opens the libraries, in parallel since those of a WAR must be inflated.
    Application finish() {
        std::vector<ClassRoot> libraries =
            context_.workers.map(libraries_.size(), [&](std::size_t at) { return open_library(libraries_[at]); });
        // Each WAR of an EAR brings its own copy of the libraries that they share.
        HashSet<std::string> seen;
        std::erase_if(libraries, [&](const ClassRoot& root) {
            if (!root.container) return true;
            const std::string size = std::to_string(root.container->entries().size());
            return !seen.insert(size + '/' + std::string(after_last(root.location(), '/'))).second;
        });
        return {std::move(own_), std::move(libraries)};
    }

private:
    struct PackedLibrary {
        SharedContainer container;
        std::string_view name;
        const Entry* entry;  ///< Null if it is unpacked, as a folder of that name.
    };

    /// A plain jar can have such a folder among its resources, and its classes must not be taken for a loader.
    static bool is_laid_out_below(const Container& container, const std::string& base, const char* inf) {
        const auto has = [&](const std::string& prefix, std::string_view suffix) {
            return std::ranges::any_of(container.entries(), [&](const Entry& entry) {
                return entry.name.starts_with(prefix) && entry.name.ends_with(suffix);
            });
        };
        if (has(base + inf + "classes/", ".class")) return true;
        return has(base + inf + "lib/", ".jar") &&
               (!has(base, ".class") || has(base + "org/springframework/boot/loader/", ".class") ||
                container.location().ends_with(".war"));
    }

    static bool is_enterprise_archive(const Container& container, const std::string& base) {
        if (!base.empty()) return false;
        // The descriptor is optional, and a jar of classes can have one as a resource.
        const auto is_class = [](const Entry& entry) {
            return entry.name.ends_with(".class") && module_of(entry.name).empty();
        };
        const auto is_war = [](const Entry& entry) { return module_of(entry.name).ends_with(".war"); };
        if (std::ranges::any_of(container.entries(), is_class)) return false;
        const std::string& location = container.location();
        return location.ends_with(".ear") || location.ends_with(".ear/") ||
               container.find("META-INF/application.xml") != nullptr ||
               (container.depth() > 0 && std::ranges::any_of(container.entries(), is_war));
    }

    /// The leading part of `name` that is a module, packed or not: `web.war` for `web.war/WEB-INF/web.xml`.
    static std::string_view module_of(std::string_view name) {
        constexpr std::array<std::string_view, 3> suffixes{".war", ".jar", ".ear"};
        for (std::size_t end = 0; end < name.size();) {
            end = std::min(name.find('/', end + 1), name.size());
            const std::string_view head = name.substr(0, end);
            if (std::ranges::any_of(suffixes, [&](std::string_view suffix) { return head.ends_with(suffix); }))
                return head;
        }
        return {};
    }

    void unpack_enterprise_archive(const SharedContainer& container) {
        pugi::xml_document descriptor;
        descriptor.load_string(read_text(*container, "META-INF/application.xml").c_str());
        const std::vector<std::string_view> library_folders = paths_in(descriptor, "//library-directory");
        const std::string library_folder = library_folders.empty() ? "lib" : std::string(library_folders[0]);
        const std::vector<std::string_view> declared = paths_in(descriptor, "//web-uri | //ejb | //java");

        HashSet<std::string_view> seen;
        for (const Entry& entry : container->entries()) {
            const std::string_view module = module_of(entry.name);
            if (module.empty() || !seen.insert(module).second) continue;
            const bool is_library = declared.empty() ? module.starts_with(library_folder + '/')
                                                     : std::ranges::find(declared, module) == declared.end();
            if (is_library) {
                libraries_.push_back({container, module, module == entry.name ? &entry : nullptr});
            } else if (module != entry.name) {
                unpack(container, std::string(module) + '/');
            } else {
                unpack(opener_.open_nested(*container, entry));
            }
        }
    }

    [[nodiscard]] std::string read_text(const Container& container, std::string_view name) const {
        const Entry* entry = container.find(name);
        if (entry == nullptr) return {};
        try {
            return decode_markup(container.read(*entry, opener_.limits().source_size).view()).utf8;
        } catch (const FormatError& error) {
            throw InputError(container.location_of(*entry), error.what(), "Build the archive again");
        }
    }

    static std::vector<std::string_view> paths_in(const pugi::xml_document& descriptor, const char* xpath) {
        std::vector<std::string_view> texts;
        for (const pugi::xpath_node& element : descriptor.select_nodes(xpath)) {
            std::string_view text = trim(element.node().child_value());
            if (text.starts_with('/')) text.remove_prefix(1);
            if (text.ends_with('/')) text.remove_suffix(1);
            texts.push_back(text);
        }
        return texts;
    }

    /// In the order of Boot's index, which an unpacked jar needs to keep its class path's order, else of the archive.
    void add_libraries(const SharedContainer& container, const std::string& inf) {
        const std::size_t first = libraries_.size();
        for (const std::string& folder : {inf + "lib/", inf + "lib-provided/"}) {
            for (const Entry& entry : container->entries()) {
                if (!entry.name.starts_with(folder) || !entry.name.ends_with(".jar")) continue;
                libraries_.push_back({container, entry.name, &entry});
            }
        }
        const std::string index = read_text(*container, inf + "classpath.idx");
        std::ranges::stable_sort(std::span(libraries_).subspan(first), {},
                                 [&](const PackedLibrary& library) { return index.find(library.name); });
    }

    [[nodiscard]] ClassRoot open_library(const PackedLibrary& library) const {
        if (library.entry == nullptr) return {library.container, std::string(library.name) + '/'};
        try {
            return {opener_.open_nested(*library.container, *library.entry), {}};
        } catch (const LimitError&) {
            throw;
        } catch (const InputError& error) {
            context_.diagnostics.add(missing_library("unreadable-dependency", error.location(), error.cause()));
            return {};
        }
    }

    Opener& opener_;
    const Context& context_;
    std::vector<ClassRoot> own_;
    std::vector<PackedLibrary> libraries_;
};

}  // namespace

Application unpack_application(const SharedContainer& container, Opener& opener, const Context& context) {
    Unpacker unpacker(opener, context);
    unpacker.unpack(container);
    return unpacker.finish();
}

}  // namespace fika::archive
