#include "code_layout.hpp"

#include <algorithm>
#include <utility>

#include "fika/support/base/error.hpp"

namespace fika::worker {
namespace {

using classfile::Offset;
using classfile::Opcode;

constexpr Offset near_jump_size = 3;
constexpr Offset wide_jump_size = 5;

[[noreturn]] void throw_too_large() { throw FormatError("probes would make it larger than the JVM allows"); }

/// The operands of a switch start at a multiple of four.
Offset padding_after(Offset opcode_at) { return 3 - opcode_at % 4; }

Writer& write_opcode(Writer& out, Opcode opcode) { return out.u8(static_cast<std::uint8_t>(opcode)); }

}  // namespace

CodeLayout::CodeLayout(std::string_view bytecode, const CodeEdits& edits) : bytecode_(bytecode), edits_(edits) {
    for (const classfile::Instruction& instruction : classfile::Instructions(bytecode)) {
        const auto edit = edits.at.find(instruction.offset);
        places_.push_back({instruction, edit == edits.at.end() ? nullptr : &edit->second});
    }
    const auto end = static_cast<Offset>(bytecode.size());
    places_.push_back({{end, end}});
    place_all();
    while (lengthen_jumps()) place_all();
}

std::size_t CodeLayout::index_of(Offset old) const {
    const auto found =
        std::ranges::lower_bound(places_, old, {}, [](const Place& place) { return place.instruction.offset; });
    if (found == places_.end() || found->instruction.offset != old)
        throw FormatError("one of its tables points into the middle of an instruction");
    return static_cast<std::size_t>(found - places_.begin());
}

std::size_t CodeLayout::size_of(const Place& place) const {
    const classfile::Instruction& instruction = place.instruction;
    if (place.edit != nullptr && place.edit->replacement.size() > 0) return place.edit->replacement.size();
    if (is_jump(instruction.opcode)) return place.reach == Reach::wide ? wide_jump_size : near_jump_size;
    const Offset size = instruction.next - instruction.offset;
    if (!is_switch(instruction.opcode)) return size;
    return size - padding_after(instruction.offset) + padding_after(place.position);
}

std::int32_t CodeLayout::distance_of(const Place& jump) const {
    const Offset target = jump.instruction.target();
    const Offset landing = jump.reach == Reach::by_leading_island    ? leading_.at(target)
                           : jump.reach == Reach::by_trailing_island ? trailing_.at(target)
                                                                     : label(target);
    return static_cast<std::int32_t>(landing - jump.position);
}

void CodeLayout::place_all() {
    std::size_t next = leading_.empty() ? 0 : near_jump_size;
    const auto take = [&](std::size_t size) { return static_cast<Offset>(std::exchange(next, next + size)); };
    for (auto& island : leading_) island.second = take(wide_jump_size);
    start_ = take(edits_.prologue.size());
    for (Place& place : places_) {
        place.label = take(place.edit != nullptr ? place.edit->before.size() : 0);
        place.position = take(0);
        take(size_of(place) + (place.edit != nullptr ? place.edit->after.size() : 0));
    }
    for (auto& island : trailing_) island.second = take(wide_jump_size);
    if (next > UINT16_MAX || start_ > INT16_MAX) throw_too_large();
}

bool CodeLayout::lengthen_jumps() {
    bool changed = false;
    for (Place& place : places_) {
        const Opcode opcode = place.instruction.opcode;
        if (!is_jump(opcode) || place.reach == Reach::wide) continue;
        if (const std::int32_t distance = distance_of(place); distance >= INT16_MIN && distance <= INT16_MAX) continue;
        if (place.reach != Reach::near) throw_too_large();
        changed = true;
        if (opcode == Opcode::goto_ || opcode == Opcode::jsr) {
            place.reach = Reach::wide;
            continue;
        }
        const bool leads = place.position < places_.back().label / 2;
        place.reach = leads ? Reach::by_leading_island : Reach::by_trailing_island;
        (leads ? leading_ : trailing_).try_emplace(place.instruction.target(), leads ? 0 : places_.back().label);
    }
    return changed;
}

std::string CodeLayout::write() const {
    Writer out;
    const auto write_islands = [&](const Islands& islands) {
        for (const auto& [target, position] : islands) write_opcode(out, Opcode::goto_w).u32(label(target) - position);
    };
    if (!leading_.empty()) write_opcode(out, Opcode::goto_).u16(static_cast<std::uint16_t>(start_));
    write_islands(leading_);
    out.raw(edits_.prologue.bytes());
    for (const Place& place : places_) {
        if (place.edit != nullptr) out.raw(place.edit->before.bytes());
        write_instruction(place, out);
        if (place.edit != nullptr) out.raw(place.edit->after.bytes());
    }
    write_islands(trailing_);
    return out.bytes();
}

void CodeLayout::write_instruction(const Place& place, Writer& out) const {
    const classfile::Instruction& instruction = place.instruction;
    if (place.edit != nullptr && place.edit->replacement.size() > 0) {
        out.raw(place.edit->replacement.bytes());
    } else if (is_switch(instruction.opcode)) {
        write_switch(place, out);
    } else if (place.reach == Reach::wide) {
        write_opcode(out, instruction.opcode == Opcode::jsr ? Opcode::jsr_w : Opcode::goto_w);
        out.u32(static_cast<std::uint32_t>(distance_of(place)));
    } else if (is_jump(instruction.opcode)) {
        write_opcode(out, instruction.opcode).u16(static_cast<std::uint16_t>(distance_of(place)));
    } else {
        out.raw(bytecode_.substr(instruction.offset, instruction.next - instruction.offset));
    }
}

void CodeLayout::write_switch(const Place& place, Writer& out) const {
    const std::vector<classfile::SwitchCase> cases = switch_cases(bytecode_, place.instruction);
    const bool dense = place.instruction.opcode == Opcode::tableswitch;
    write_opcode(out, place.instruction.opcode).raw(std::string(padding_after(place.position), '\0'));
    out.u32(label(place.instruction.target()) - place.position);
    if (dense) out.u32(static_cast<std::uint32_t>(cases.front().key)).u32(static_cast<std::uint32_t>(cases.back().key));
    if (!dense) out.count(cases.size());
    for (const classfile::SwitchCase& one : cases) {
        if (!dense) out.u32(static_cast<std::uint32_t>(one.key));
        out.u32(label(one.target) - place.position);
    }
}

}  // namespace fika::worker
