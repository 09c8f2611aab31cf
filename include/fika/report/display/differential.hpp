#pragma once

#include <fmt/core.h>

#include "fika/features/generate/differential.hpp"
#include "fika/model/program/nesting.hpp"
#include "fika/report/display/generation.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::report {

/// All that the reports of `generate --differential` show.
struct DifferentialReport {
    const program::Program& program;
    const generate::Options& options;
    const generate::DifferentialOptions& differential;
    const generate::Suite& suite;
    std::string shard;  ///< `2/3`, or empty.
};

/// In the order of `Rejection`.
inline constexpr std::array<CodeAndSentence, 5> rejection_words{{
    {"not-repeatable", "did not do the same when run alone"},
    {"unstable", "did not end the same way in every run"},
    {"nothing-to-assert", "showed no value that held"},
    {"not-passing", "did not compile or pass as Java text"},
    {"out-of-time", "could not be checked within the time limit"},
}};
static_assert(rejection_words.size() == std::tuple_size_v<decltype(generate::Suite::rejected)>);

/// As Java would write it. Nothing if the test says nothing about it.
inline std::optional<std::string> value_text(const sequence::Value& value) {
    using Kind = sequence::Value::Kind;
    switch (value.kind) {
        case Kind::none: return std::nullopt;
        case Kind::null: return "null";
        case Kind::primitive: return junit::primitive_text(value.type, value.bits);
        case Kind::string: return junit::string_text(value.text);
        case Kind::enum_constant:
            return fmt::format("{}.{}", after_last(after_last(sequence::class_of(value.type), '/'), '$'), value.text);
        case Kind::object: break;
    }
    return "an object";
}

inline std::string member_name(const program::Program& program, const sequence::Member& member) {
    if (member.owner.empty()) return "(no call)";
    if (member.descriptor.starts_with('(')) return signature(program, member.ref(), nullptr);
    return fmt::format("{}.{}", dotted_name(program, member.owner), member.name);
}

}  // namespace fika::report
