#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fika/input/workspace/compiled_sources.hpp"
#include "fika/model/program/program.hpp"

namespace fika::gaps {

/// The classes of a module's own code, or of its tests, by the file that each was compiled from.
class SourceSet {
public:
    /// `described` is null for classes that were named without a build.
    SourceSet(const program::Program& program, program::ModuleId module, bool is_tests,
              const workspace::Module* described, const Context& context);

    [[nodiscard]] const program::Program& view() const { return view_; }
    [[nodiscard]] const workspace::Module* described() const { return described_; }
    [[nodiscard]] bool is_tests() const { return is_tests_; }
    /// Whether it has no class file, readable or not.
    [[nodiscard]] bool empty() const { return by_source_.empty() && unseen_.empty(); }
    /// Whether any class is of a file with this extension.
    [[nodiscard]] bool has_language(std::string_view extension) const;

    /// By paths like `com/foo/Bar.java`.
    [[nodiscard]] const auto& by_source() const { return by_source_; }
    /// Those of the file that declares the package of `path`, wherever it lies.
    [[nodiscard]] std::vector<const program::Class*> classes_of(const std::string& path, std::string_view text) const;
    /// Whether a class of that file is there but not to compare: damaged, left out by the user, or for another release.
    [[nodiscard]] bool has_unseen_class(std::string_view path) const;

    /// The note that the build made of the file when it compiled the present classes, or null.
    [[nodiscard]] const workspace::CompiledSources* record_of(const Path& file) const;

    /// A gap of this set, whose remedy is to build.
    [[nodiscard]] Gap stale(std::string location, std::string cause,
                            std::span<const program::Class* const> classes) const;

private:
    /// Returns the sum of the checksums of its classes, if any record needs that.
    std::uint32_t add_classes(program::ArtifactId artifact, const Context& context);
    [[nodiscard]] const program::Class* readable_class(std::string_view name, program::ArtifactId artifact) const;

    const program::Program& view_;
    const workspace::Module* described_;
    bool is_tests_;
    bool lacks_source_files_ = false;  ///< Some class was compiled without debug information.
    std::map<std::string, std::vector<const program::Class*>> by_source_;
    /// Kotlin gives a class that it copies from an inline function the file of that function.
    std::vector<const program::Class*> regenerated_;
    std::vector<std::string_view> unseen_;
    std::vector<workspace::CompiledSources> records_;
};

}  // namespace fika::gaps
