#pragma once

#include "fika/execution/worker/tests.hpp"

namespace fika::proof {

/// What the classes of one compiled scenario say about it.
class ScenarioClasses {
public:
    /// `classes` must outlive this.
    ScenarioClasses(const worker::Classes& classes, const program::Program& program);

    /// From now on, those of them that are its helpers count as its own. They must outlive this.
    void adopt_helpers(const worker::Classes& insiders);

    /// In the order of the source.
    [[nodiscard]] std::vector<worker::TestSelector> tests() const;

    /// Why nothing that it does can be trusted, or empty.
    [[nodiscard]] std::string refusal() const;

    /// `name` is like `com.foo.Bar$1`.
    [[nodiscard]] bool defines(std::string_view name) const;

    /// Whether its code names the method, or one that the method overrides.
    [[nodiscard]] bool names(const program::Method& method) const { return fits(named_, method); }
    /// The same, for those that it takes a method reference to.
    [[nodiscard]] bool refers_to(const program::Method& method) const { return fits(referred_, method); }

    /// Whether it can call methods that it does not name.
    [[nodiscard]] bool reflects() const;
    [[nodiscard]] bool mocks_constructors() const;
    /// The classes of the project's fields that it reads although they are not public.
    [[nodiscard]] std::vector<std::string_view> types_of_hidden_fields() const;

private:
    void add(classfile::ClassFile file);
    [[nodiscard]] bool fits(const std::vector<classfile::MemberRef>& refs, const program::Method& method) const;
    [[nodiscard]] const classfile::ClassFile* find(std::string_view name) const;

    const program::Program& program_;
    std::vector<classfile::ClassFile> files_;
    std::vector<classfile::MemberRef> named_;
    std::vector<classfile::MemberRef> referred_;
    std::vector<classfile::MemberRef> read_;
};

}  // namespace fika::proof
