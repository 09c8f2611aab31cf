#include <map>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "fika/input/archive/jdk.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/input/classfile/line_table.hpp"
#include "fika/support/base/strings.hpp"
#include "helpers/files.hpp"
#include "helpers/seeds.hpp"

namespace fika::classfile {
namespace {

using Lines = std::vector<std::string>;

/// The sample, and some of the JDK's classes with the most varied code.
std::vector<ClassFile> varied_classes() {
    const archive::JdkImage image(map_file(archive::find_jdk_home().value() / "lib/modules"));
    std::vector<ClassFile> files;
    files.push_back(parse(map_file(test::seeds("class_file") / "Sample.class")));
    for (const char* name : {"java/lang/Math", "java/math/BigDecimal", "java/util/regex/Pattern", "java/util/Arrays",
                             "java/util/concurrent/ConcurrentHashMap", "java/io/ObjectInputStream",
                             "java/awt/geom/AffineTransform", "java/awt/Color", "java/util/stream/Collectors"}) {
        files.push_back(parse(image.read(image.find_class(name).value(), Limits().class_size)));
    }
    return files;
}

/// javap's line of code, without comment, spacing and the choice of encoding. Empty for any other line.
std::string plain_code(std::string_view line) {
    Lines words;
    const std::string text = replaced(replaced(line.substr(0, line.find("//")), ',', ' '), '{', ' ');
    for (const std::string_view word : split(text, ' ')) {
        if (!word.empty()) words.emplace_back(word.substr(word[0] == '#' ? 1 : 0));
    }
    if (words.size() < 2) return "";
    const bool numbered = words[0].find_first_not_of("-0123456789:") == std::string::npos;
    if (!numbered && words[0] != "default:" && words[0] != "line") return "";

    std::string& name = words[1];
    if (name.ends_with("_w") && name != "ldc2_w") name.resize(name.size() - 2);
    if (contains(name, "load_") || contains(name, "store_")) name = replaced(name, '_', ' ');
    if (name == "invokeinterface" || name == "invokedynamic") words.resize(3);
    std::string plain;
    for (const std::string& word : words) plain += (plain.empty() ? "" : " ") + word;
    return plain;
}

std::string operands_of(const Instruction& instruction) {
    constexpr std::array array_types{"boolean", "char", "float", "double", "byte", "short", "int", "long"};
    if (instruction.opcode == Opcode::newarray) return fmt::format(" {}", array_types.at(instruction.operand - 4));
    switch (info(instruction.opcode).operands) {
        case Operands::none:
        case Operands::table: return "";
        case Operands::increment:
        case Operands::dimensions: return fmt::format(" {} {}", instruction.operand, instruction.extra);
        default: return fmt::format(" {}", instruction.operand);
    }
}

void list_as_javap(const ClassFile& file, const MethodInfo& method, Lines& lines) {
    for (const Instruction& one : method.code.instructions()) {
        lines.push_back(fmt::format("{}: {}{}", one.offset, mnemonic(one.opcode), operands_of(one)));
        if (!is_switch(one.opcode)) continue;
        for (const SwitchCase& branch : switch_cases(method.code.bytecode, one)) {
            lines.push_back(fmt::format("{}: {}", branch.key, branch.target));
        }
        lines.push_back(fmt::format("default: {}", one.target()));
    }
    for (const Handler& handler : method.code.handlers()) {
        const std::string type =
            handler.catch_type == 0 ? "any" : fmt::format("Class {}", file.pool.class_name(handler.catch_type));
        lines.push_back(fmt::format("{} {} {} {}", handler.start, handler.end, handler.target, type));
    }
    const LineTable table(file, method);
    for (const LineTable::Entry& entry : table.entries()) {
        lines.push_back(fmt::format("line {}: {}", entry.line, entry.start));
    }
}

TEST(Javap, ShowsTheSameInstructionsHandlersAndLines) {
    Lines command{"javap", "-c", "-p", "-l", "-cp", test::seeds("class_file")};
    Lines ours;
    for (const ClassFile& file : varied_classes()) {
        command.emplace_back(file.name);
        for (const MethodInfo& method : file.methods) list_as_javap(file, method, ours);
    }

    const std::string listing = test::run(command);
    std::size_t at = 0;
    for (const std::string_view line : split(listing, '\n')) {
        const std::string theirs = plain_code(line);
        const bool local_variable = !contains(theirs, ":") && !contains(theirs, " Class ") && !theirs.ends_with(" any");
        if (theirs.empty() || local_variable) continue;
        ASSERT_EQ(ours.at(at++), theirs);
    }
    EXPECT_EQ(at, ours.size());
    EXPECT_GT(at, 30'000U);
}

/// The deepest that the operand stack gets. Fails the test if it underflows, or if two paths disagree about it.
unsigned deepest_stack(const ClassFile& file, const Code& code) {
    std::map<Offset, unsigned> depths;
    std::vector<std::pair<Offset, unsigned>> pending{{0, 0}};
    for (const Handler& handler : code.handlers()) pending.emplace_back(handler.target, 1);
    unsigned deepest = 0;
    while (!pending.empty()) {
        const auto [offset, depth] = pending.back();
        pending.pop_back();
        deepest = std::max(deepest, depth);
        if (!depths.emplace(offset, depth).second) {
            EXPECT_EQ(depths[offset], depth);
            continue;
        }
        const Instruction one = decode(code.bytecode, offset);
        const StackEffect effect = stack_effect(file.pool, one);
        EXPECT_LE(effect.pops, depth);
        const unsigned after = depth - effect.pops + effect.pushes;
        if (falls_through(one.opcode)) pending.emplace_back(one.next, after);
        if (is_jump(one.opcode) || is_switch(one.opcode)) pending.emplace_back(one.target(), after);
        if (!is_switch(one.opcode)) continue;
        for (const SwitchCase& branch : switch_cases(code.bytecode, one)) pending.emplace_back(branch.target, after);
    }
    return deepest;
}

TEST(Javac, FindsTheSameDepthOfStack) {
    for (const ClassFile& file : varied_classes()) {
        for (const MethodInfo& method : file.methods) {
            if (method.code.bytecode.empty()) continue;
            EXPECT_EQ(deepest_stack(file, method.code), method.code.max_stack) << file.name << '.' << method.name;
        }
    }
}

}  // namespace
}  // namespace fika::classfile
