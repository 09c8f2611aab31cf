// The executor against the JVM, on generated programs.

#include <cmath>
#include <limits>
#include <random>
#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fika/synthesis/sequence/statements.hpp"
#include "random_methods.hpp"
#include "subject.hpp"

namespace fika::symbolic::fixture {
namespace {

using classfile::Opcode;

constexpr unsigned random_method_count = 60;

std::uint64_t differential_seed() {
    const char* given = std::getenv("FIKA_SEED");  // NOLINT(concurrency-mt-unsafe): nothing sets any.
    return given != nullptr ? std::stoull(given) : 1;
}

Subject& random_subject() {
    static Subject subject(
        {{"R.java", random_methods(differential_seed(), random_method_count)}, {"Far.java", oversized_method()}},
        {"-g", "-nowarn"});
    return subject;
}

std::vector<std::string> random_method_names() {
    std::vector<std::string> names{"Far.m"};
    for (unsigned at = 0; at < random_method_count; ++at) names.push_back(fmt::format("R.m{}", at));
    return names;
}

template <typename Number>
Number edge_value(std::mt19937_64& random) {
    using Limits = std::numeric_limits<Number>;
    std::vector<Number> values{
        0, 1, -1, 2, 3, 31, 32, 63, 64, -128, 255, 65535, Limits::min(), Limits::max(), Limits::lowest()};
    if constexpr (Limits::has_infinity) {
        values.insert(values.end(), {-0.0, 0.5, -1.5, 2.5, 0x1p31, -0x1p63, Limits::denorm_min(), Limits::infinity(),
                                     -Limits::infinity(), Limits::quiet_NaN()});
    }
    values.push_back(static_cast<Number>(static_cast<std::int64_t>(random())));
    return values[random() % values.size()];
}

std::vector<sequence::Sequence> edge_arguments(std::mt19937_64& random) {
    return {{{sequence::integer_literal("I", edge_value<std::int32_t>(random))}},
            {{sequence::integer_literal("J", edge_value<std::int64_t>(random))}},
            {{sequence::float_literal(edge_value<float>(random))}},
            {{sequence::double_literal(edge_value<double>(random))}}};
}

void expect_agreement(const Exploration& found) {
    for (const PathReport& path : found.paths) {
        ASSERT_TRUE(path.is_confirmed) << describe(found);
        ASSERT_EQ(path.result.kind, sequence::Value::Kind::primitive) << describe(found);
    }
}

TEST(Differential, EveryInstructionComputesWhatTheJvmDoesOnEdgeValues) {
    Subject& subject = random_subject();
    std::mt19937_64 random(differential_seed());
    std::set<std::string_view> missing;
    for (const classfile::OpcodeInfo& each : classfile::opcode_table) missing.insert(each.name);
    for (const std::string& name : random_method_names()) {
        Query query = subject.query(name);
        query.jvm = nullptr;
        for (int round = 0; round < (name == "Far.m" ? 6 : 12); ++round) {
            query.arguments = edge_arguments(random);
            const Exploration found = subject.run(query);
            ASSERT_EQ(found.paths.size(), 1) << describe(found);
            expect_agreement(found);
            for (const program::CodeLocation at : found.executed) {
                const auto code = static_cast<unsigned char>(subject.program()[at.method].code().bytecode[at.offset]);
                missing.erase(info(Opcode{code}).name);
            }
        }
    }
    // No javac since Java 6 emits these.
    EXPECT_THAT(missing, testing::UnorderedElementsAre("nop", "swap", "jsr", "jsr_w", "ret"));
}

// A wrong model would give a witness that takes another path on the JVM, and so returns another number.
TEST(Differential, SolvedInputsComputeWhatTheJvmDoes) {
    Subject& subject = random_subject();
    std::size_t paths = 0;
    for (const std::string& name : random_method_names()) {
        Query query = subject.query(name);
        query.bounds.idle = 30;
        query.bounds.query = 20'000;
        const Exploration found = subject.run(query);
        expect_agreement(found);
        paths += found.paths.size();
    }
    EXPECT_GT(paths, 3 * random_method_count);
}

}  // namespace
}  // namespace fika::symbolic::fixture
