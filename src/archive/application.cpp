#include <algorithm>
#include <array>

#include "fika/archive/class_root.hpp"
#include "fika/base/error.hpp"
#include "fika/base/strings.hpp"
#include "fika/base/text.hpp"

namespace fika::archive {
namespace {

/// Tells the authors' code from packed libraries by the layouts of Spring Boot and Jakarta EE.
class Unpacker {
public:
    Unpacker(Opener& opener, Diagnostics& diagnostics) : opener_(opener), diagnostics_(diagnostics) {}

    /// `base` is empty, or the folder of a module that an EAR holds unpacked.
    void unpack(const SharedContainer& container, const std::string& base = {}) {
        for (const char* inf : {"BOOT-INF/", "WEB-INF/"}) {
            if (!has_code_below(*container, base + inf)) continue;
            // Classes at the top are Boot's loader: neither the project nor a dependency of it.
            application_.own.push_back({container, base + inf + "classes/"});
            add_libraries(*container, base + inf + "lib/");
            add_libraries(*container, base + inf + "lib-provided/");
            return;
        }
        if (is_enterprise_archive(*container, base)) {
            unpack_enterprise_archive(container);
        } else {
            application_.own.push_back({container, base});
        }
    }

    Application take() { return std::move(application_); }

private:
    static bool has_code_below(const Container& container, const std::string& folder) {
        const std::string classes = folder + "classes/";
        const std::string libraries = folder + "lib/";
        return std::ranges::any_of(container.entries(), [&](const Entry& entry) {
            return entry.name.starts_with(classes) || entry.name.starts_with(libraries);
        });
    }

    static bool is_enterprise_archive(const Container& container, const std::string& base) {
        if (!base.empty()) return false;
        // The descriptor is optional, and a jar of classes can have one as a resource.
        const auto is_class = [](const Entry& entry) {
            return entry.name.ends_with(".class") && module_of(entry.name).empty();
        };
        const auto is_war = [](const Entry& entry) { return module_of(entry.name).ends_with(".war"); };
        if (std::ranges::any_of(container.entries(), is_class)) return false;
        return container.location().ends_with(".ear") || container.find("META-INF/application.xml") != nullptr ||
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
        const std::string descriptor = read_descriptor(*container);
        const std::vector<std::string_view> library_folders = element_texts(descriptor, "library-directory");
        const std::string library_folder = library_folders.empty() ? "lib" : std::string(library_folders[0]);
        std::vector<std::string_view> declared;
        for (const char* element : {"web-uri", "ejb", "java"}) {
            for (const std::string_view uri : element_texts(descriptor, element)) declared.push_back(uri);
        }

        std::vector<std::string_view> seen;
        for (const Entry& entry : container->entries()) {
            const std::string_view module = module_of(entry.name);
            if (module.empty() || std::ranges::find(seen, module) != seen.end()) continue;
            seen.push_back(module);
            const bool is_library = declared.empty() ? module.starts_with(library_folder + '/')
                                                     : std::ranges::find(declared, module) == declared.end();
            if (module != entry.name && is_library) {
                application_.libraries.push_back({container, std::string(module) + '/'});
            } else if (module != entry.name) {
                unpack(container, std::string(module) + '/');
            } else if (is_library) {
                add_library(*container, entry);
            } else {
                unpack(opener_.open_nested(*container, entry));
            }
        }
    }

    [[nodiscard]] std::string read_descriptor(const Container& container) const {
        const Entry* entry = container.find("META-INF/application.xml");
        if (entry == nullptr) return {};
        try {
            return decode_text(container.read(*entry, opener_.limits().source_size).view()).utf8;
        } catch (const FormatError& error) {
            throw InputError(container.location_of(*entry), error.what(), "Build the archive again");
        }
    }

    /// The paths that elements of the descriptor hold. They have no children, so this needs no XML parser.
    static std::vector<std::string_view> element_texts(std::string_view xml, const std::string& element) {
        const std::string tag = '<' + element + '>';
        std::vector<std::string_view> texts;
        for (std::size_t at = xml.find(tag); at != std::string_view::npos; at = xml.find(tag, at)) {
            at += tag.size();
            std::string_view text = trim(xml.substr(at, xml.find('<', at) - at));
            if (text.starts_with('/')) text.remove_prefix(1);
            if (text.ends_with('/')) text.remove_suffix(1);
            texts.push_back(text);
        }
        return texts;
    }

    void add_libraries(const Container& container, const std::string& folder) {
        for (const Entry& entry : container.entries()) {
            if (entry.name.starts_with(folder) && entry.name.ends_with(".jar")) add_library(container, entry);
        }
    }

    void add_library(const Container& container, const Entry& entry) {
        try {
            application_.libraries.push_back({opener_.open_nested(container, entry), {}});
        } catch (const LimitError&) {
            throw;
        } catch (const InputError& error) {
            diagnostics_.add("unreadable-dependency", error.location(),
                             error.cause() + "; its classes count as missing");
        }
    }

    Opener& opener_;
    Diagnostics& diagnostics_;
    Application application_;
};

}  // namespace

Application unpack_application(const SharedContainer& container, Opener& opener, Diagnostics& diagnostics) {
    Unpacker unpacker(opener, diagnostics);
    unpacker.unpack(container);
    return unpacker.take();
}

}  // namespace fika::archive
