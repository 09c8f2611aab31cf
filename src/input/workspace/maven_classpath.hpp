#pragma once

#include <vector>

#include "fika/input/workspace/local_stores.hpp"
#include "fika/support/base/context.hpp"
#include "pom.hpp"

namespace fika::workspace {

struct RecordedClasspath {
    std::vector<Path>
        elements;           ///< As found on this machine. The module's own folders and its siblings are among them.
    bool complete = false;  ///< There is a record, and each jar in it exists.
};

/// The best class path that Maven left for a module of the checkout at `root`.
RecordedClasspath find_maven_classpath(const Pom& pom, const Path& root, const LocalStores& stores,
                                       const Context& context);

}  // namespace fika::workspace
