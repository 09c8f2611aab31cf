#pragma once

#include <span>

#include "fika/support/base/files.hpp"
#include "fika/synthesis/sequence/sequence.hpp"

namespace fika::generate {

/// Statements that have yielded an object, for the extender to build on.
struct Block {
    std::string type;  ///< The descriptor of the object's class.
    sequence::Sequence sequence;
    sequence::Variable object = 0;

    bool operator==(const Block&) const = default;
};

/// As share/schemas/building_blocks.schema.json has it, with a line for each statement.
std::string blocks_json(std::span<const Block> blocks);

/// Where to write them: `building_blocks.json`, or a name with a version if the user has edited that file.
Path blocks_file_in(const Path& folder, const Limits& limits);

/// What it returns is well formed, but may name what the project no longer has. Throws InputError.
std::vector<Block> read_blocks(const Path& file, const Limits& limits);

}  // namespace fika::generate
