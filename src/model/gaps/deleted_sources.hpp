#pragma once

#include <map>
#include <optional>
#include <span>

#include "source_file.hpp"

namespace fika::gaps {

/// Finds the classes whose source is gone. One that was generated, unpacked or compiled from elsewhere is no such
/// class.
class DeletedSources {
public:
    DeletedSources(const workspace::Build& build, const Context& context) : build_(build), context_(context) {}

    /// `files` are all those of the set.
    void report(const SourceSet& set, std::span<const SourceFile> files);

private:
    [[nodiscard]] bool was_compiled_here(const SourceSet& set, std::span<const SourceFile> files,
                                         const std::string& path, const std::string& inputs) const;
    bool is_elsewhere(const SourceSet& set, const std::string& path, std::span<const program::Class* const> classes);
    void list_sources();

    const workspace::Build& build_;
    const Context& context_;
    /// Every source file in the checkout, by its name. Listed only when a class has none in its module's folders.
    std::optional<std::multimap<std::string, Path>> everywhere_;
};

}  // namespace fika::gaps
