#pragma once

#include <deque>

#include "fika/synthesis/construction/actions.hpp"
#include "fika/synthesis/search/random.hpp"

namespace fika::search {

/// Statements that are known to yield an object.
struct Component {
    sequence::Sequence sequence;
    sequence::Variable object = 0;
    const program::Class* type = nullptr;  ///< At run time, as far as the program has that class.
    construction::Visibility visibility;
    bool is_kept = false;  ///< No other takes its place.
};

/// A few objects of each class, cut out of the sequences that ran well.
class Pool {
public:
    explicit Pool(const sequence::Types& types) : types_(types) {}

    /// `values` are those of the statements that completed. A `novel` run did something new, so its objects may be
    /// in a new state.
    void add_from_run(const sequence::Sequence& sequence, std::span<const sequence::Value> values, bool novel,
                      Random& random);

    /// For good, however many of its class there are.
    void keep(Component component);

    /// Null if there is none. The component lasts until the next `add_from_run`.
    const Component* choose(const program::Class& type, std::string_view package, Random& random) const;
    /// Shortest first.
    [[nodiscard]] std::vector<const Component*> all(const program::Class& type, std::string_view package) const;

private:
    using Bucket = std::vector<Component>;

    Bucket& bucket_of(const program::Class& type);

    const sequence::Types& types_;
    std::deque<Bucket> buckets_;
    HashMap<const program::Class*, Bucket*> by_class_;
    HashMap<const program::Class*, std::vector<const Bucket*>> by_supertype_;
};

/// The class whose methods can be called on what a statement yielded: that of the object, unless it is a lambda or
/// one of the JDK's own. Null for null, a primitive or an array.
const program::Class* class_at_run_time(const sequence::Types& types, const sequence::Statement& statement,
                                        const sequence::Value& value);

}  // namespace fika::search
