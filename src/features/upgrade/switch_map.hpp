#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "fika/model/program/program.hpp"

namespace fika::upgrade {

/// For a switch on an enum, javac numbers the constants in the order in which the whole source file first uses them,
/// and ecj in the order of the enum. This gives each enum class and number the name of its constant.
using SwitchMap = std::map<std::pair<std::string_view, std::int32_t>, std::string_view>;

/// The method that fills the table, if `instruction` of `file` fetches one.
const program::Method* switch_map_filler(const program::Program& program, const classfile::ClassFile& file,
                                         const classfile::Instruction& instruction);

/// Throws FormatError.
SwitchMap read_switch_map(const program::Method& filler);

}  // namespace fika::upgrade
