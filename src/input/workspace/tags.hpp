#pragma once

#include "fika/input/workspace/test_tasks.hpp"

namespace fika::workspace {

/// Hands the build's tags, categories or groups to the worker's `Tags`. Each list has commas, and may be empty.
inline void add_tags(const std::string& included, const std::string& excluded, TestTask::Jvm& jvm) {
    if (!included.empty()) jvm.arguments.push_back("-Dfika.tags.included=" + included);
    if (!excluded.empty()) jvm.arguments.push_back("-Dfika.tags.excluded=" + excluded);
}

}  // namespace fika::workspace
