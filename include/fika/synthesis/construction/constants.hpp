#pragma once

#include <memory>
#include <optional>

#include "fika/model/program/program.hpp"
#include "fika/synthesis/sequence/sequence.hpp"

namespace fika::construction {

/// The literal or null that an instruction pushes, if it pushes one. Small integers are of type `I`.
std::optional<sequence::Statement> constant_of(const classfile::ConstantPool& pool,
                                               const classfile::Instruction& instruction);

/// The values that stand in some bytecode.
struct Constants {
    std::vector<std::string> strings;
    std::vector<std::int64_t> integers;
    std::vector<double> reals;
    std::vector<std::string> byte_arrays;  ///< Such as the signature of a file format.
    std::vector<std::string> types;        ///< Descriptors, from class literals.

    /// The method must have passed `classfile::check_method`.
    void add(const classfile::ClassFile& file, const classfile::MethodInfo& method);
    void drop_repeats();
};

class TestCode;

/// Collects constants when they are first asked for.
class ConstantIndex {
public:
    explicit ConstantIndex(const TestCode& tests) : tests_(tests) {}

    /// These take only what is in the project. Those of a class include the constants of its tests.
    const Constants& of(const program::Method& method);
    const Constants& of(const program::Class& type);

private:
    const TestCode& tests_;
    HashMap<const void*, std::unique_ptr<Constants>> known_;
};

}  // namespace fika::construction
