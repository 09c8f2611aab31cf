#include "fika/synthesis/search/pool.hpp"

#include <algorithm>

#include "fika/model/program/subtypes.hpp"
#include "fika/synthesis/search/editing.hpp"
#include "odds.hpp"

namespace fika::search {
namespace {

using program::Class;

constexpr std::size_t components_always_taken = 3;
constexpr std::size_t most_components = 12;
constexpr sequence::Variable longest_component = 32;

/// These are better made afresh, with the element type that is wanted.
bool is_basic(const Class& type) { return type.package() == "java/lang" || type.package() == "java/util"; }

}  // namespace

const Class* class_at_run_time(const sequence::Types& types, const sequence::Statement& statement,
                               const sequence::Value& value) {
    using Kind = sequence::Value::Kind;
    if (value.kind != Kind::object && value.kind != Kind::enum_constant) return nullptr;
    if (statement.operation == sequence::Operation::log_capture) return nullptr;
    const Class* actual = types.find(value.type);
    return actual != nullptr && actual->origin() != program::Origin::platform ? actual : types.find(statement.type);
}

Pool::Bucket& Pool::bucket_of(const Class& type) {
    if (Bucket* const* known = lookup(by_class_, &type)) return **known;
    Bucket& bucket = *(by_class_[&type] = &buckets_.emplace_back());
    for_each_supertype(types_.program(), type, [&](const Class& above) { by_supertype_[&above].push_back(&bucket); });
    return bucket;
}

void Pool::add_from_run(const sequence::Sequence& sequence, std::span<const sequence::Value> values, bool novel,
                        Random& random) {
    const auto completed = static_cast<sequence::Variable>(std::min<std::size_t>(values.size(), sequence.size()));
    for (sequence::Variable at = 0; at < completed; ++at) {
        const Class* type = class_at_run_time(types_, sequence[at], values[at]);
        // A mock is stubbed for one path.
        if (type == nullptr || is_basic(*type) || sequence[at].is_mock()) continue;
        Bucket& bucket = bucket_of(*type);
        if (bucket.size() >= components_always_taken &&
            !random.percent(novel ? odds::pool_from_novel_run : odds::pool_from_other_run))
            continue;

        // Either as it was made, or with all that was done to it afterwards.
        Component component{.object = at, .type = type};
        component.sequence = slice(sequence, component.object,
                                   bucket.empty() || random.percent(odds::pool_as_made) ? at + 1 : completed);
        const auto is_same = [&](const Component& other) { return other.sequence == component.sequence; };
        if (component.sequence.size() > (bucket.empty() ? 2 : 1) * longest_component ||
            std::ranges::any_of(bucket, is_same))
            continue;
        const std::optional<construction::Visibility> visibility =
            construction::visibility_of(types_, component.sequence);
        if (!visibility) continue;
        component.visibility = *visibility;
        if (bucket.size() < most_components) {
            bucket.push_back(std::move(component));
        } else {
            // Of two, the longer gives way.
            Component& first = bucket[random.below(bucket.size())];
            Component& second = bucket[random.below(bucket.size())];
            Component& longer = first.sequence.size() > second.sequence.size() ? first : second;
            if (!longer.is_kept) longer = std::move(component);
        }
    }
}

void Pool::keep(Component component) {
    Bucket& bucket = bucket_of(*component.type);
    std::erase_if(bucket, [&](const Component& other) { return other.sequence == component.sequence; });
    component.is_kept = true;
    bucket.push_back(std::move(component));
}

const Component* Pool::choose(const Class& type, std::string_view package, Random& random) const {
    const auto* buckets = lookup(by_supertype_, &type);
    for (unsigned tries = 4; buckets != nullptr && tries > 0; --tries) {
        Bucket* const* own = lookup(by_class_, &type);
        const Bucket& bucket =
            own != nullptr && random.percent(odds::pooled_of_exact_class) ? **own : *random.pick(*buckets);
        if (bucket.empty()) continue;
        const Component& component = random.pick(bucket);
        if (component.visibility.allows(package)) return &component;
    }
    return nullptr;
}

std::vector<const Component*> Pool::all(const Class& type, std::string_view package) const {
    std::vector<const Component*> components;
    const auto* buckets = lookup(by_supertype_, &type);
    if (buckets == nullptr) return components;
    for (const Bucket* bucket : *buckets) {
        for (const Component& component : *bucket) {
            if (component.visibility.allows(package)) components.push_back(&component);
        }
    }
    std::ranges::stable_sort(components, {}, [](const Component* component) { return component->sequence.size(); });
    return components;
}

}  // namespace fika::search
