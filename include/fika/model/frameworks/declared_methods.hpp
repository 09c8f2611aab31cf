#pragma once

#include "fika/model/frameworks/annotations.hpp"
#include "fika/model/program/subtypes.hpp"

namespace fika::frameworks {

/// Knows the methods that the project only declares and a framework implements at run time, as in a Spring Data
/// repository, a MyBatis mapper or a Retrofit client. Safe to use from many threads.
class DeclaredMethods {
public:
    DeclaredMethods(const program::Program& program, const program::Subtypes& subtypes, const Limits& limits)
        : program_(program), subtypes_(subtypes), limits_(limits) {}

    /// A class of the framework that implements what a call names, or nothing. `view` is that of the caller.
    [[nodiscard]] std::string_view framework_of(const program::Program& view, const classfile::MemberRef& called) const;

private:
    /// The interfaces that are mappers without saying so themselves.
    struct Mappers {
        HashSet<std::string> names;
        std::vector<std::string> packages;
    };

    [[nodiscard]] std::string_view framework_of(const program::Class& type) const;
    [[nodiscard]] bool is_implemented(const program::Method& declared) const;
    [[nodiscard]] bool has_fragment(const program::Class& type, const program::Method& declared) const;
    [[nodiscard]] bool is_mapper(const program::Class& type) const;
    void add_xml_mappers(const archive::ClassRoot& root, Mappers& mappers) const;

    const program::Program& program_;
    const program::Subtypes& subtypes_;
    const Limits& limits_;
    Lazy<Mappers> mappers_;
};

}  // namespace fika::frameworks
