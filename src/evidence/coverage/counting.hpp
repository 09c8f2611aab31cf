#pragma once

#include <vector>

#include "fika/model/dataflow/body.hpp"

namespace fika::coverage {

/// How an instruction enters the counters of a report that lists its method.
///
/// JaCoCo filters out what compilers add, more of it with each version, and a report does not say what. So this errs
/// in one direction: what no version leaves out is `counted`, and whatever resembles a filtered idiom is not.
enum class Counting : std::uint8_t {
    counted,
    merged,    ///< It may count once for all copies of its `finally` block, as covered if any ran.
    doubtful,  ///< It may be left out.
    loose,     ///< It may be left out, or be coloured by what its targets did.
};

struct MethodCounting {
    std::vector<Counting> instructions;
    std::vector<std::vector<dataflow::Index>> finally_copies;
};

/// What decides which filters apply to a class.
struct ClassTraits {
    explicit ClassTraits(const classfile::ClassFile& file);

    bool kotlin = false;
    bool generated = false;
    std::vector<std::string_view> inline_functions;  ///< Kotlin's, sorted by name.
};

/// Whether a report can lack the method although it measured this very class.
bool may_be_left_out(const ClassTraits& traits, const classfile::ClassFile& file, const classfile::MethodInfo& method);

MethodCounting classify_instructions(const ClassTraits& traits, const dataflow::Body& body);

}  // namespace fika::coverage
