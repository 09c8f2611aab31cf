#include "flakiness_filter.hpp"

#include <algorithm>
#include <mutex>

#include "fika/synthesis/search/random.hpp"

namespace fika::generate {
namespace {

/// A test may be run from any folder, so it must not lean on what lies in its module's.
worker::ClassPath class_path_for(worker::ClassPath class_path, unsigned number) {
    if (number % 2 == 1) class_path.working_folder.clear();
    return class_path;
}

}  // namespace

VariedJvm::VariedJvm(const Subject& subject, unsigned number)
    : environment(subject.runtime, class_path_for(subject.class_path, number), {}, worker::SideEffects::refused,
                  worker::Variation{static_cast<unsigned>(worker::Variation::plain) + 1 + number}) {}

std::vector<SequenceRun> run_as_suite(worker::Worker& worker, std::span<const sequence::Sequence> sequences,
                                      worker::Fresh fresh) {
    return despite_interrupt([&] {
        sequence::run_sequence(worker, {}, {.fresh = fresh});
        return run_sequences(worker, sequences,
                             {.deadline = {.cpu = std::chrono::seconds(5), .wall = std::chrono::seconds(30)}});
    });
}

FlakinessFilter::FlakinessFilter(const Subject& subject, std::vector<TestCase> test_cases, std::uint64_t seed, For use)
    : subject_(subject), seed_(seed), use_(use) {
    for (TestCase& test_case : test_cases) {
        Record& record = records_.emplace_back(Record{.test_case = std::move(test_case)});
        record.layout = record.test_case.layout();
        record.holds.assign(record.test_case.checks.size(), true);
    }
}

/// As a build would have it: the tests of one class together.
std::vector<std::size_t> FlakinessFilter::order_for(unsigned number) const {
    search::Random random(seed_ + number);
    const std::uint64_t salt = random.next();
    std::vector<std::tuple<std::uint64_t, std::uint64_t, std::size_t>> lots;
    for (std::size_t at = 0; at < records_.size(); ++at) {
        lots.emplace_back(search::Random(salt + records_[at].test_case.home->id().index()).next(), random.next(), at);
    }
    std::ranges::sort(lots);
    std::vector<std::size_t> order(lots.size());
    std::ranges::transform(lots, order.begin(), [](const auto& lot) { return std::get<2>(lot); });
    return order;
}

void FlakinessFilter::run(unsigned first, unsigned end) {
    if (records_.empty()) return;
    std::mutex noting;
    subject_.context.workers.for_each(end - first, [&](std::size_t index) {
        const unsigned number = first + static_cast<unsigned>(index);
        VariedJvm jvm(subject_, number);
        std::vector<std::size_t> order = order_for(number);
        for (unsigned pass = 0; pass < 2; ++pass, std::ranges::reverse(order)) {
            std::vector<sequence::Sequence> sequences;
            sequences.reserve(order.size());
            for (const std::size_t at : order) sequences.push_back(records_[at].layout.sequence);
            std::vector<SequenceRun> runs = run_as_suite(
                jvm.worker, sequences, use_ == For::scenarios ? worker::Fresh::project : worker::Fresh::everything);
            for (SequenceRun& run : runs) {
                // A library may ask as it starts. If the test does, it does so again.
                if (use_ == For::scenarios && pass == 0 && run.side_effect == asks_about_machine)
                    run.side_effect.clear();
            }

            const std::scoped_lock lock(noting);
            for (std::size_t position = 0; position < order.size(); ++position) {
                Record& record = records_[order[position]];
                if (record.ends_alike) record.side_effect = runs[position].side_effect;
                record.ends_alike = record.ends_alike && record.test_case.ends_alike(record.layout, runs[position]);
                for (std::size_t at = 0; record.ends_alike && at < record.holds.size(); ++at) {
                    Check& check = record.test_case.checks[at];
                    const sequence::Value& found = runs[position].values[record.layout.checks[at]];
                    if (asserts_alike(check.value, found)) continue;
                    record.holds[at] = false;
                    check.other_texts.push_back(found.kind == sequence::Value::Kind::string ? found.text : "");
                }
            }
        }
    });
}

void FlakinessFilter::keep(std::size_t count) { records_.resize(std::min(count, records_.size())); }

FlakinessFilter::Outcome FlakinessFilter::finish() && {
    Outcome outcome;
    for (Record& record : records_) {
        if (!record.ends_alike) {
            outcome.objections[record.test_case.number] = record.side_effect;
            continue;
        }
        const std::vector<Check> checks = std::exchange(record.test_case.checks, {});
        for (std::size_t at = 0; at < checks.size(); ++at) {
            const bool is_text = checks[at].value.kind == sequence::Value::Kind::string;
            if (record.holds[at] || (use_ == For::scenarios && is_text)) record.test_case.checks.push_back(checks[at]);
            if (!record.holds[at] && checks[at].is_asserted) ++outcome.unstable_values;
        }

        outcome.test_cases.push_back(std::move(record.test_case));
    }
    return outcome;
}

}  // namespace fika::generate
