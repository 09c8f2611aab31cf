#pragma once

#include <memory>

#include "fika/model/program/program.hpp"

namespace fika::callgraph {

/// Finds the class of a call's receiver where the project's code leaves no doubt: it is a `new`, or a local variable
/// or static final field that is only ever assigned a `new` of one class. An instance field does not count even if it
/// is final, since reflection can set it. For one thread; it is quickest when asked about one method after another.
class ExactReceivers {
public:
    ExactReceivers();
    ~ExactReceivers();

    /// Null if the class is not certain, or if the instruction is no virtual call of `selector`.
    const program::Class* at(const program::Program& view, program::CodeLocation call,
                             const program::Selector& selector);

private:
    class Definitions;

    std::string_view class_in_constant(const program::Program& view, const classfile::MemberRef& field);

    std::unique_ptr<Definitions> in_method_;
    HashMap<const program::Class*, std::unique_ptr<Definitions>> in_initialisers_;
};

}  // namespace fika::callgraph
