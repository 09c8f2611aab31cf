#include "fika/input/source/focus.hpp"

#include <algorithm>

namespace fika::source {

Focus Focus::on_declarations() {
    Focus focus;
    focus.least_ = Detail::header;
    focus.initialisers_ = true;
    return focus;
}

Detail Focus::detail_of(std::string_view name) const {
    if (everything_) return Detail::body;
    const Detail* detail = lookup(methods_, name);
    return detail != nullptr ? *detail : least_;
}

void Focus::add(std::string_view name, Detail detail) {
    Detail& known = methods_[name];
    known = std::max(known, detail);
}

}  // namespace fika::source
