#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fika/features/upgrade/versions.hpp"
#include "fika/input/classfile/module_descriptor.hpp"
#include "fika/support/base/lazy.hpp"

namespace fika::upgrade {

/// A module of the Java platform's module system, as its `module-info` or its jar declares it.
struct JavaModule : classfile::ModuleDescriptor {
    bool is_automatic = false;

    [[nodiscard]] bool exports_to(std::string_view package, std::string_view user) const;
    [[nodiscard]] bool opens_to(std::string_view package, std::string_view user) const;
};

/// The modules that the JVM resolves for a project, by the rules of `java.lang.module.Configuration`.
class ModuleGraph {
public:
    /// A library that declares no name gets that of the file of `named_as`, since the user may have renamed a download.
    /// Throws FormatError.
    ModuleGraph(const Version& version, const Version& named_as, const Context& context);

    /// Whether the project has a `module-info`. If not, it runs on the class path, and only the JDK has modules.
    [[nodiscard]] bool is_modular() const { return is_modular_; }
    /// Null for a jar that is no resolved module.
    [[nodiscard]] const JavaModule* module_of(program::ArtifactId artifact) const;
    [[nodiscard]] const JavaModule* module_of(const program::Class& type) const;
    /// Each module that is required and absent, with one that requires it.
    [[nodiscard]] const std::map<std::string, std::string>& missing() const { return missing_; }
    [[nodiscard]] bool reads(const JavaModule& user, const JavaModule& other) const;

private:
    [[nodiscard]] const JavaModule* find(std::string_view name) const;
    [[nodiscard]] const std::map<std::string, JavaModule, std::less<>>& jdk_modules() const;
    void resolve(const JavaModule& module);

    const Version& version_;
    const Context& context_;
    bool is_modular_ = false;
    std::map<program::ArtifactId, JavaModule> of_jars_;
    std::set<const JavaModule*> resolved_;
    std::map<std::string, std::string> missing_;
    Lazy<std::map<std::string, JavaModule, std::less<>>> of_jdk_;
};

}  // namespace fika::upgrade
