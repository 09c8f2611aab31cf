#include "fika/support/base/diagnostics.hpp"

#include "fika/support/base/strings.hpp"

namespace fika {

void Diagnostics::add(std::string code, std::string location, std::string message) {
    const std::lock_guard lock(mutex_);
    items_.push_back({std::move(code), std::move(location), std::move(message)});
}

std::vector<Diagnostic> Diagnostics::sorted() const {
    const std::lock_guard lock(mutex_);
    std::vector<Diagnostic> items = items_;
    sort_unique(items);
    return items;
}

}  // namespace fika
