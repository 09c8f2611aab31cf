#include "observers.hpp"

#include <algorithm>
#include <array>

#include "fika/model/program/resolution.hpp"
#include "fika/model/program/subtypes.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/construction/actions.hpp"
#include "fika/synthesis/construction/effects.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::generate {
namespace {

using program::Class;
using sequence::descriptor_of;
using sequence::Operation;
using sequence::Statement;
using sequence::Value;
using sequence::Variable;

constexpr std::size_t most_properties = 12;
constexpr std::size_t longest_asserted_text = 300;
constexpr std::string_view byte_sink = "java/io/ByteArrayOutputStream";
constexpr std::string_view yields_text = "()Ljava/lang/String;";

/// For the JDK's containers and values, whose other methods may consume them or be newer than Java 8.
constexpr std::array<classfile::MemberRef, 13> jdk_readers{{
    {"java/util/Collection", "size", "()I"},
    {"java/util/Map", "size", "()I"},
    {"java/util/Iterator", "hasNext", "()Z"},
    {"java/util/Optional", "isPresent", "()Z"},
    {"java/util/Date", "getTime", "()J"},
    {"java/util/Calendar", "getTimeInMillis", "()J"},
    {"java/util/TimeZone", "getID", yields_text},
    {"java/io/File", "length", "()J"},
    {byte_sink, "size", "()I"},
    {"java/io/ByteArrayInputStream", "available", "()I"},
    {"java/nio/Buffer", "position", "()I"},
    {"java/lang/Class", "getName", yields_text},
    {"java/lang/Throwable", "getMessage", yields_text},
}};

/// The JDK's types whose `toString` is specified, and tells their whole value.
bool prints_its_value(const sequence::Types& types, const std::string& type) {
    constexpr std::string_view printable =
        "java/util/Collection java/util/Map java/util/Map$Entry java/util/Optional java/util/OptionalInt "
        "java/util/OptionalLong java/util/OptionalDouble java/util/BitSet java/util/Locale java/util/UUID "
        "java/util/Currency java/util/regex/Pattern java/lang/CharSequence java/lang/Number java/io/StringWriter "
        "java/io/ByteArrayOutputStream java/net/URI java/net/URL java/nio/charset/Charset java/nio/file/Path "
        "java/time/temporal/TemporalAccessor java/time/temporal/TemporalAmount java/time/ZoneId "
        "javax/xml/namespace/QName";
    return std::ranges::any_of(split(printable, ' '),
                               [&](std::string_view name) { return types.is_subtype(type, descriptor_of(name)); });
}

Statement reading(sequence::Member method) { return sequence::call(std::move(method), 0, {}); }

Statement text_reading() { return reading({"java/lang/Object", "toString", yields_text}); }

bool is_named_like_getter(std::string_view name) {
    for (const std::string_view verb : {"get", "is", "has"}) {
        if (name.size() > verb.size() && name.starts_with(verb) && name[verb.size()] <= 'Z')
            return !name.starts_with("getAnd");
    }
    return construction::is_among(name, " size length count get ");
}

/// Whether `assertEquals` says all about a value of the type.
bool is_plain_value(std::string_view type) {
    return sequence::is_primitive(sequence::unboxed(type)) || type == sequence::string_type;
}

/// Whether the next action makes the same call as the check.
bool is_asked_next(const TestCase& test_case, const Check& check) {
    if (check.after + 1 == test_case.actions.size()) return false;
    const Statement& next = test_case.actions[check.after + 1];
    return next.operation == Operation::call && next.inputs == std::vector{check.object} &&
           next.member.name == check.readings.front().member.name;
}

}  // namespace

bool Observers::is_in_jdk(std::string_view type) const {
    const Class* found = types_.find(type);
    return found != nullptr && found->origin() == program::Origin::platform;
}

/// Ways to see all of an object in one value.
std::vector<Observers::Chain> Observers::summaries(const std::string& type) const {
    if (type.starts_with('[')) {
        const bool is_flat = type.size() == 2;
        const std::string descriptor = '(' + (is_flat ? type : "[Ljava/lang/Object;") + ")Ljava/lang/String;";
        return {{sequence::call_static({"java/util/Arrays", type[1] == '[' ? "deepToString" : "toString", descriptor},
                                       {0})}};
    }
    const Class* found = types_.find(type);
    if (found == nullptr || found->access().is_enum() || is_plain_value(type)) return {};
    std::vector<Chain> chains;
    const program::Method* prints = select_method(types_.program(), *found, {"toString", yields_text});
    const bool has_own_text = prints != nullptr && prints->owner->origin() != program::Origin::platform;
    if (has_own_text || prints_its_value(types_, type)) chains.push_back({text_reading()});
    for (const classfile::MemberRef& reader : jdk_readers) {
        if (types_.is_subtype(type, descriptor_of(reader.owner))) chains.push_back({reading(reader)});
    }
    return chains;
}

/// The getters and public fields of `type`, as far as the code that `actual` has for them seems to change nothing.
std::vector<Statement> Observers::properties(const Class& type, const Class& actual, bool by_any_name) const {
    std::vector<Statement> found;
    const auto add = [&](Statement statement) {
        const auto is_same = [&](const Statement& other) { return other.member.name == statement.member.name; };
        if (found.size() < most_properties && std::ranges::none_of(found, is_same))
            found.push_back(std::move(statement));
    };
    const auto is_open = [](classfile::Access access) {
        return access.is_public() && !access.is_static() && !access.is_synthetic();
    };
    for_each_supertype(types_.program(), type, [&](const Class& above) {
        if (above.origin() == program::Origin::platform) return;
        for (const classfile::FieldInfo& field : above.file().fields) {
            if (is_open(field.access)) add(sequence::get_field({type.name(), field.name, field.descriptor}, 0));
        }
        for (const classfile::MethodInfo& method : above.file().methods) {
            if (!is_open(method.access) || !method.descriptor.starts_with("()") || method.descriptor == "()V") continue;
            const program::Method* runs = select_method(types_.program(), actual, {method.name, method.descriptor});
            if (runs == nullptr || construction::is_among(method.name, " hashCode toString ")) continue;
            // A builder shows its state only in what it builds.
            if (construction::is_accessor(*runs) || (by_any_name && method.name == "build") ||
                ((by_any_name || is_named_like_getter(method.name)) && construction::only_reads(*runs))) {
                add(reading({type.name(), method.name, method.descriptor}));
            }
        }
    });
    return found;
}

const std::vector<Observers::Chain>& Observers::chains_for(const std::string& declared, const std::string& actual,
                                                           std::string_view package) {
    const std::string key = declared + actual + std::string(package);
    if (const auto* known = lookup(known_, key)) return **known;

    // The declared type is what a new version has to keep, so a test casts only if that tells nothing.
    const Class* real = types_.find(actual);
    const bool is_known = real != nullptr || actual.starts_with('[');
    auto chains = std::make_unique<std::vector<Chain>>(summaries(is_known ? actual : declared));
    const Class* seen =
        types_.find(types_.accessible_supertype(is_in_jdk(declared) && real != nullptr ? actual : declared, package));
    for (const Statement& property :
         seen != nullptr ? properties(*seen, real != nullptr ? *real : *seen) : std::vector<Statement>()) {
        const auto is_same = [&](const Chain& chain) { return chain.front().member.name == property.member.name; };
        if (std::ranges::any_of(*chains, is_same)) continue;
        for (const Chain& summary : summaries(property.type)) chains->push_back({property, summary.front()});
        chains->push_back({property});
    }
    return *(known_[key] = std::move(chains));
}

/// For where a change shows only further in, as in `hints.resources().patterns().count()`.
std::vector<Observers::Chain> Observers::deep_chains(const std::string& type, std::string_view package,
                                                     unsigned depth) const {
    if (types_.is_subtype(type, "Ljava/util/stream/Stream;"))
        return {{reading({"java/util/stream/Stream", "count", "()J"})}};
    std::vector<Chain> chains = summaries(type);
    const Class* found = types_.find(type);
    if (found == nullptr || depth == 0 || is_in_jdk(type) || found->access().is_enum() ||
        !types_.is_accessible(type, package))
        return chains;
    for (const Statement& property : properties(*found, *found, true)) {
        if (is_plain_value(property.type)) chains.push_back({property});
        for (Chain& rest :
             property.type != type ? deep_chains(property.type, package, depth - 1) : std::vector<Chain>()) {
            rest.insert(rest.begin(), property);
            chains.push_back(std::move(rest));
        }
    }
    return chains;
}

std::vector<Check> Observers::checks_for(const TestCase& test_case, std::span<const Value> values) {
    const sequence::Sequence& actions = test_case.actions;
    std::vector<Check> checks;
    const auto observe = [&](Variable object, Variable after, bool is_asserted) {
        if (values[object].kind != Value::Kind::object || actions[object].is_constant() ||
            actions[object].operation == Operation::stand_in)
            return;
        for (const Chain& chain : chains_for(actions[object].type, values[object].type, test_case.home->package())) {
            checks.push_back({after, object, chain, {}, is_asserted});
        }
    };
    // What the JDK does to its own objects is not under test.
    std::vector<bool> is_tested(values.size());
    for (Variable at = 0; at < values.size(); ++at) {
        const Statement& action = actions[at];
        const bool on_tested = action.operation == Operation::call && is_tested[action.inputs[0]];
        is_tested[at] = on_tested || (!action.member.owner.empty() && action.operation != Operation::stand_in &&
                                      !is_in_jdk(descriptor_of(action.member.owner)));
        if (is_tested[at] && action.operation == Operation::get_static) observe(at, at, true);
        if (!is_tested[at] || !action.is_invocation()) continue;

        std::vector<Variable> given = action.inputs;
        sort_unique(given);
        for (const Variable input : given) {
            if (!is_tested[input]) observe(input, at - 1, false);
        }

        if (action.yields() && action.operation != Operation::construct) checks.push_back({at, at, {}, {}});
        if (values[at].text.size() > longest_asserted_text) {
            for (const char* name : {"length", "hashCode"})
                checks.push_back({at, at, {reading({"java/lang/String", name, "()I"})}, {}});
        }
        observe(at, at, true);
        for (const Variable input : given) observe(input, at, true);
    }
    return checks;
}

std::vector<Check> Observers::checks_after(const sequence::Sequence& actions, std::span<const Value> values,
                                           std::string_view package) {
    constexpr std::size_t most_objects = 6;
    constexpr std::size_t most_chains = 40;
    const Variable last = actions.size() - 1;
    std::vector<Check> checks;
    for (Variable at = 0; at <= last; ++at) {
        const Statement& action = actions[at];
        if (at < last && actions[at + 1].operation == Operation::caught) continue;
        const bool is_call = action.is_invocation() && action.operation != Operation::construct && action.yields();
        if (is_call &&
            (at == last || (values[at].kind != Value::Kind::object && !is_in_jdk(descriptor_of(action.member.owner)))))
            checks.push_back({at, at, {}, {}});
    }
    std::size_t objects = 0;
    for (Variable at = last + 1; at-- > 0;) {
        if (values[at].kind != Value::Kind::object || actions[at].is_constant() ||
            actions[at].operation == Operation::stand_in ||
            (++objects > most_objects && actions[at].operation != Operation::log_capture))
            continue;
        std::vector<Chain> chains = chains_for(actions[at].type, values[at].type, package);
        if (actions[at].type == descriptor_of(byte_sink)) {
            chains.push_back({text_reading()});
            chains.push_back({reading({byte_sink, "toByteArray", "()[B"}), summaries("[B").front().front()});
        }
        for (Chain& chain :
             is_in_jdk(actions[at].type) ? std::vector<Chain>() : deep_chains(actions[at].type, package, 2)) {
            if (chains.size() < most_chains && std::ranges::count(chains, chain) == 0)
                chains.push_back(std::move(chain));
        }
        for (Chain& chain : chains) checks.push_back({last, at, std::move(chain), {}});
    }
    return checks;
}

void prune_checks(TestCase& test_case) {
    std::vector<Check> all = std::exchange(test_case.checks, {});
    std::erase_if(all, [](const Check& check) { return check.value.text.size() > longest_asserted_text; });

    // A fluent call yields the object that it was given, under a new name.
    const auto origin = [&](Variable object) {
        while (test_case.actions[object].operation == Operation::call &&
               test_case.actions[test_case.actions[object].inputs[0]].type == test_case.actions[object].type) {
            object = test_case.actions[object].inputs[0];
        }
        return object;
    };
    std::vector<const Check*> told;
    for (std::size_t at = 0; at < all.size(); ++at) {
        const Check& check = all[at];
        const auto is_beside = [&](const Check& other) {
            return other.after == check.after && other.object == check.object;
        };
        if (check.readings.empty()) {
            const bool is_read_later =
                at + 1 < all.size() && is_beside(all[at + 1]) && all[at + 1].value.kind != Value::Kind::none;
            if (check.value.kind != Value::Kind::object || !is_read_later) test_case.checks.push_back(check);
            continue;
        }
        const Check* previous =
            at > 0 && is_beside(all[at - 1]) && !all[at - 1].readings.empty() ? &all[at - 1] : nullptr;
        const bool starts_alike = previous != nullptr && previous->readings.front() == check.readings.front();
        const bool is_in_text = previous != nullptr && previous->readings.front() == text_reading() &&
                                check.readings.front().member.owner.starts_with("java/") &&
                                test_case.actions[check.object].type.starts_with("Ljava/");
        if (starts_alike || is_in_text) continue;

        const auto latest = std::find_if(told.rbegin(), told.rend(), [&](const Check* other) {
            return origin(other->object) == origin(check.object) && other->readings == check.readings;
        });
        if (latest != told.rend() && asserts_alike((*latest)->value, check.value)) continue;
        told.push_back(&check);
        if (check.is_asserted && !is_asked_next(test_case, check)) test_case.checks.push_back(check);
    }
}

}  // namespace fika::generate
