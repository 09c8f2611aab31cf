#include "fika/model/gaps/class_paths.hpp"

namespace fika::gaps {

void add_partial_class_paths(std::span<const workspace::Build> builds, Diagnostics& diagnostics) {
    for (const workspace::Build& build : builds) {
        for (const workspace::Module& module : build.modules) {
            if (module.knows_class_path) continue;
            // The modules share one wording, so that a large build gets one warning.
            diagnostics.add({.kind = Gap::Kind::partial_class_path,
                             .code = "no-classpath",
                             .location = build.root,
                             .cause = "a module's class path is not known in full, so some dependencies may go unnamed",
                             .remedy = "To supply it, run: " + build.classpath_command,
                             .module = module.name,
                             .in_tests = module.classes.empty() && !module.test_classes.empty()});
        }
    }
}

}  // namespace fika::gaps
