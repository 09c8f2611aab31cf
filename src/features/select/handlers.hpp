#pragma once

#include "dependences.hpp"
#include "url.hpp"

namespace fika::select {

/// A set of HTTP methods.
using Verbs = unsigned;
inline constexpr Verbs any_verb = ~0U;

/// The verb that a name like `GET`, `post`, `getForObject`, `HttpPut` or `DeleteMapping` stands for, or none.
Verbs verb_named(std::string_view name);

struct Handler {
    Verbs verbs;
    UrlPath path;
    Node node;
};

/// The handlers of Spring and JAX-RS, each linked to its method and to the types that it takes and gives.
std::vector<Handler> find_handlers(Dependences& deps);

}  // namespace fika::select
