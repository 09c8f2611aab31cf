#include "fika/input/workspace/wrapper.hpp"

#include "fika/support/base/strings.hpp"
#include "fika/support/platform/system.hpp"

namespace fika::workspace {

Path find_wrapper(BuildTool tool, const Path& folder, const Path& root) {
    const char* name = tool == BuildTool::maven ? "mvnw" : "gradlew";
    if (platform::on_windows) name = tool == BuildTool::maven ? "mvnw.cmd" : "gradlew.bat";
    Path above = folder;
    while (!is_file(above / name) && above != root && above.has_relative_path()) above = above.parent_path();
    return is_file(above / name) ? above / name : Path();
}

std::vector<std::string> launcher(BuildTool tool, const Path& wrapper, const Path& start) {
    if (wrapper.empty()) return {tool == BuildTool::maven ? "mvn" : "gradle"};
    const Path named = start.empty() ? wrapper : wrapper.parent_path().lexically_relative(start) / wrapper.filename();
    if (platform::on_windows) return {replaced(named.native(), '/', '\\')};
    // A wrapper often loses its permission to run in a checkout.
    using std::filesystem::perms;
    if ((std::filesystem::status(wrapper).permissions() & perms::owner_exec) == perms::none) return {"sh", named};
    return {named};
}

}  // namespace fika::workspace
