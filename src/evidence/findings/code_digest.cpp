#include "code_digest.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "fika/input/classfile/instruction.hpp"
#include "fika/input/classfile/pool_operand.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::findings {
namespace {

/// Spells out a method without the names that a move changes.
class PortableCode {
public:
    PortableCode(const program::Program& program, const program::Method& method)
        : program_(program.from(*method.owner)), method_(method), file_(method.owner->file()) {}

    std::string text() {
        std::string code;
        for (const classfile::Instruction& one : method_.code().instructions()) {
            // How a call is dispatched depends on the visibility of its target, and on the compiler.
            code += fmt::format("{} {}\n", is_method_call(one.opcode) ? "call" : mnemonic(one.opcode), operand(one));
        }
        return code;
    }

private:
    std::string operand(const classfile::Instruction& one) {
        using classfile::Operands;
        const Operands operands = info(one.opcode).operands;
        if (operands == Operands::jump || operands == Operands::table) return {};
        if (operands == Operands::local || operands == Operands::increment)
            return fmt::format("{} {}", locals_.emplace(one.operand, locals_.size()).first->second, one.extra);
        if (!has_pool_operand(one.opcode)) return std::to_string(one.operand);
        try {
            return file_.pool.tag(one.pool_index()) == classfile::Tag::invoke_dynamic ? dynamic_call(one.pool_index())
                                                                                      : constant(one.pool_index());
        } catch (const FormatError&) {
            return "malformed";
        }
    }

    [[nodiscard]] std::string dynamic_call(std::uint16_t index) const {
        const classfile::DynamicRef call = file_.pool.dynamic(index);
        std::string words(call.name);
        if (call.bootstrap >= file_.bootstrap_methods.size()) return words;
        for (const std::uint16_t argument : file_.bootstrap_methods[call.bootstrap].arguments)
            words += ' ' + constant(argument);
        return words;
    }

    [[nodiscard]] std::string constant(std::uint16_t index) const {
        using classfile::Tag;
        const classfile::ConstantPool& pool = file_.pool;
        switch (pool.tag(index)) {
            case Tag::string: return fmt::format("{}\"{}", pool.string(index).size(), pool.string(index));
            case Tag::class_: return type(pool.class_name(index));
            case Tag::field:
            case Tag::method:
            case Tag::interface_method: return member(pool.member(index));
            case Tag::method_handle: return member(pool.member(pool.method_handle(index).member));
            case Tag::integer:
            case Tag::float_:
            case Tag::long_:
            case Tag::double_: return std::to_string(pool.number_bits(index));
            default: return {};
        }
    }

    [[nodiscard]] std::string type(std::string_view name) const {
        const std::string_view element =
            name.starts_with('[') ? before_last(name.substr(name.find('L') + 1), ';') : name;
        if (program_.find_in_project(element) == nullptr) return std::string(name);
        const std::string_view simple = after_last(after_last(element, '/'), '$');
        return element == file_.name || simple.empty() || is_digit(simple.front()) ? "own" : std::string(simple);
    }

    [[nodiscard]] std::string member(const classfile::MemberRef& ref) const {
        if (program_.find_in_project(ref.owner) == nullptr) return fmt::format("{}.{}", type(ref.owner), ref.name);
        if (ref == method_.ref()) return "itself";
        // Compilers put the names of methods and classes into those that they make up.
        return contains(ref.name, "$") ? "made up" : std::string(ref.name);
    }

    const program::Program& program_;
    const program::Method& method_;
    const classfile::ClassFile& file_;
    std::map<std::int32_t, std::size_t> locals_;  ///< Numbered by their first use.
};

}  // namespace

std::string code_digest(const program::Program& program, const std::set<program::MethodId>& methods) {
    std::vector<std::string> texts;
    texts.reserve(methods.size());
    for (const program::MethodId method : methods) texts.push_back(PortableCode(program, program[method]).text());
    std::ranges::sort(texts);
    std::string all;
    for (const std::string& text : texts) all.append(text) += '\n';
    return fmt::format("{:016x}", stable_hash(all));
}

}  // namespace fika::findings
