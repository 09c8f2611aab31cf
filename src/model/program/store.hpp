#pragma once

#include <map>

#include "libraries.hpp"

namespace fika::program {

/// What all views of a program share: the modules, each jar and folder once, and their classes.
class Program::Store {
public:
    Store(const ProgramInputs& inputs, const Context& context);

    /// The class path of the whole build: every module's classes, then all that any of them sees.
    [[nodiscard]] std::vector<ArtifactId> whole_class_path() const;

    struct Views {
        std::unique_ptr<const Program> main;  ///< Null where that is the view of the whole build.
        std::unique_ptr<const Program> tests;
    };

    Tables tables;
    Libraries libraries;
    HashMap<std::string_view, std::span<const Class* const>> by_name;
    /// Classes that cannot be read are still the project's: a call to one is no call site.
    std::multimap<std::string_view, ArtifactId> unreadable;
    IdVector<ModuleId, Views> views;
    const Program* whole = nullptr;

private:
    ArtifactId artifact_of(const archive::ClassRoot& root, Origin origin = Origin::dependency, ModuleId module = {});
    void add_modules(const ProgramInputs& inputs);
    void load_classes(const ProgramInputs& inputs, const Context& context);
    void number_classes();
    [[nodiscard]] std::vector<ArtifactId> main_class_path(const Module& module) const;
    [[nodiscard]] std::vector<ArtifactId> test_class_path(const Module& module, const ModuleInputs& inputs);

    bool analyses_tests_;
    HashMap<std::string, ArtifactId> by_location_;
    std::vector<std::unique_ptr<Class>> owned_;
};

}  // namespace fika::program
