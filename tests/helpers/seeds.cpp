#include "helpers/seeds.hpp"

#include "helpers/java.hpp"

namespace fika::test {

Path seeds(const std::string& parser) {
    const Path fuzz = source_root() / "tests/fuzz";
    const auto make = [&](const Path& folder) { run({fuzz / "make-seeds", folder}); };
    return cached_folder(contents_of(fuzz / "make-seeds") + contents_of(fuzz / "Sample.java"), make) / parser;
}

std::vector<std::string> seed_contents(const std::string& parser) {
    std::vector<std::string> contents;
    for (const Path& file : list_folder(seeds(parser))) contents.push_back(contents_of(file));
    return contents;
}

}  // namespace fika::test
