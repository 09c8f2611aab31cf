#include "fika/support/base/diagnostics.hpp"

#include <tuple>

#include "fika/support/base/strings.hpp"

namespace fika {

void Diagnostics::add(std::string code, std::string location, std::string message) {
    const std::lock_guard lock(mutex_);
    items_.push_back({std::move(code), std::move(location), std::move(message)});
}

void Diagnostics::add(Gap gap) {
    add(gap.code, gap.location, gap.cause + ". " + gap.remedy);
    const std::lock_guard lock(mutex_);
    gaps_.push_back(std::move(gap));
}

std::vector<Gap> Diagnostics::gaps() const {
    const std::lock_guard lock(mutex_);
    std::vector<Gap> gaps = gaps_;
    const auto key = [](const Gap& gap) {
        return std::tie(gap.in_tests, gap.kind, gap.location, gap.module, gap.code, gap.cause, gap.remedy, gap.library,
                        gap.classes);
    };
    std::sort(gaps.begin(), gaps.end(), [&](const Gap& left, const Gap& right) { return key(left) < key(right); });
    gaps.erase(std::unique(gaps.begin(), gaps.end()), gaps.end());
    return gaps;
}

std::vector<Diagnostic> Diagnostics::sorted() const {
    const std::lock_guard lock(mutex_);
    std::vector<Diagnostic> items = items_;
    sort_unique(items);
    return items;
}

}  // namespace fika
