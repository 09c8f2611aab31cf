#pragma once

#include <vector>

#include "fika/model/program/program.hpp"

namespace fika::program {

/// A class file among a module's tests.
struct TestClassName {
    std::string_view name;
    ModuleId module;

    auto operator<=>(const TestClassName&) const = default;
    /// Null if it cannot be read. Call `classfile::check_method` before reading its code.
    [[nodiscard]] const Class* load(const Program& program) const;
};

/// Those of all modules, sorted. Nothing is loaded.
std::vector<TestClassName> list_test_classes(const Program& program, const Limits& limits);

}  // namespace fika::program
