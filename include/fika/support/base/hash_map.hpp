#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "fika/support/base/hash.hpp"

namespace fika {

/// Open addressing, with hashes stored and spread over a prime number of buckets, since keys are often pointers.
/// Inserting moves the elements, and iteration order must never reach the output.
template <typename Key, typename Value, typename Hasher = Hash<Key>>
using HashMap = tsl::robin_pg_map<Key, Value, Hasher, std::equal_to<>, std::allocator<std::pair<Key, Value>>, true>;

template <typename Key, typename Hasher = Hash<Key>>
using HashSet = tsl::robin_pg_set<Key, Hasher, std::equal_to<>>;

/// The value under `key`, or null.
template <typename Map, typename Key>
const typename Map::mapped_type* lookup(const Map& map, const Key& key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

}  // namespace fika
