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

/// Whether `blocks_json` gave just this text, by the checksum in it.
bool is_unedited_blocks_json(std::string_view text);

/// What it returns is well formed, but may name what the project no longer has. Throws InputError.
std::vector<Block> read_blocks(const Path& file, const Limits& limits);

}  // namespace fika::generate
