#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "fika/input/workspace/build.hpp"

namespace fika::workspace {

/// Java's `hashCode` of the bytes as Latin-1 text without carriage returns, which both build tools have at hand.
std::uint32_t checksum(std::string_view bytes);

/// What the extension or the init script noted of one source set, after its compiler had run.
struct CompiledSources {
    Path file;
    /// For each folder, the sum of the checksums of its classes, without `META-INF` and names that have a `-`.
    std::map<Path, std::uint32_t> classes;
    std::map<Path, std::uint32_t> sources;
};

/// A damaged line is passed over.
std::vector<CompiledSources> read_compiled_sources(const Module& module, const Limits& limits);

/// The files that Maven last gave to javac, one a line, with the paths of the machine that it ran on.
std::string read_compiler_inputs(const Module& module, const Limits& limits);

/// Whether the build may leave out a source file, given by its path below its source folder.
bool may_exclude(const Module& module, const std::string& source);

bool is_jvm_source(std::string_view file_name);

}  // namespace fika::workspace
