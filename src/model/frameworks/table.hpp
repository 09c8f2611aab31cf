#pragma once

#include "fika/model/frameworks/names.hpp"

namespace fika::frameworks {

/// A `*` at either end of a name stands for any text. A name without a slash is compared with what follows the last
/// slash, so `Inject` is that annotation in any package.
struct Row {
    Meaning meaning;
    std::vector<std::string_view> names;
};

using Table = std::vector<Row>;

#define FIKA_FRAMEWORK(name) Table name##_table();
#include "frameworks.def"
#undef FIKA_FRAMEWORK

}  // namespace fika::frameworks
