#include "fika/model/dataflow/mutators.hpp"

#include <algorithm>
#include <initializer_list>

#include "fika/model/frameworks/names.hpp"

namespace fika::dataflow {
namespace {

/// `add` begins `addAll`, but not `address`.
bool begins_with_any(std::string_view name, std::initializer_list<std::string_view> verbs) {
    return std::ranges::any_of(verbs, [&](std::string_view verb) {
        return name.starts_with(verb) && (name.size() == verb.size() || name[verb.size()] < 'a');
    });
}

bool is_any(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

bool is_immutable(std::string_view type) {
    return type == "java/lang/String" || type.starts_with("java/math/") || type.starts_with("java/time/");
}

Mutation mutation_in_name(const classfile::MemberRef& method) {
    const std::string_view name = method.name;
    if (name == "compute" ||
        begins_with_any(name,
                        {"accumulate", "add", "append", "compareAndSet", "computeIf", "decrement", "enable", "getAnd",
                         "increment", "insert", "lazySet", "merge", "offer", "push", "put", "register", "set"}) ||
        (method.owner.starts_with("java/util/concurrent/") &&
         begins_with_any(name, {"cancel", "complete", "countDown", "shutdown"}))) {
        return Mutation::fills;
    }
    const bool changes = begins_with_any(name, {"clear", "delete", "disable", "poll", "pop", "remove", "replace",
                                                "reset", "retain", "sort", "unregister", "update"});
    return changes ? Mutation::other : Mutation::none;
}

}  // namespace

Mutation mutation_by(const classfile::MemberRef& method) {
    const Mutation mutation = mutation_in_name(method);
    const bool keeps_its_state =
        mutation != Mutation::none &&
        (is_immutable(method.owner) || means(method.owner, frameworks::Meaning::probable_logger));
    return keeps_its_state ? Mutation::none : mutation;
}

bool is_view(const classfile::MemberRef& method) {
    return is_any(method.name, {"get", "getFirst", "getLast", "peek", "entrySet", "keySet", "values", "subList",
                                "iterator", "listIterator"});
}

std::optional<std::size_t> mutated_argument(const classfile::MemberRef& method) {
    if (method.owner == "java/lang/System" && method.name == "arraycopy") return 2;
    if ((method.owner == "java/util/Arrays" || method.owner == "java/util/Collections") &&
        is_any(method.name, {"addAll", "copy", "fill", "parallelSort", "replaceAll", "reverse", "rotate", "setAll",
                             "shuffle", "sort", "swap"})) {
        return 0;
    }
    return {};
}

}  // namespace fika::dataflow
