#include "statements.hpp"

#include <optional>
#include <utility>

#include "class_facts.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

using classfile::Instruction;
using classfile::Opcode;
using classfile::Tag;

bool is_builder(std::string_view name) { return name == "java/lang/StringBuilder" || name == "java/lang/StringBuffer"; }

class StatementReader {
public:
    explicit StatementReader(const classfile::ClassFile& file) : file_(file), pool_(file.pool) {}

    std::vector<Statement> run(const classfile::Code& code) && {
        for (const Instruction& instruction : code.instructions()) {
            read(instruction);
            follows_jump_ = instruction.opcode == Opcode::goto_;
        }
        end_statement();
        return std::move(statements_);
    }

private:
    void read(const Instruction& instruction) {
        const Opcode opcode = instruction.opcode;
        const std::uint16_t index = instruction.pool_index();
        const bool after_constant = std::exchange(after_constant_, false);
        if (opcode == Opcode::ldc && pool_.tag(index) == Tag::string) {
            now_.texts.emplace_back(pool_.string(index));
            // After a jump it is one arm of a condition, and the other may be taken.
            after_constant_ = !follows_jump_;
        } else if (opcode == Opcode::checkcast || (opcode == Opcode::ldc && pool_.tag(index) == Tag::class_)) {
            now_.types.push_back(pool_.class_name(index));
            if (opcode == Opcode::ldc) now_.literals.push_back(now_.types.back());
        } else if (opcode == Opcode::invokedynamic) {
            read_recipe(pool_.dynamic(index));
        } else if (opcode == Opcode::getstatic) {
            now_.members.push_back(pool_.member(index));
        } else if (is_method_call(opcode)) {
            read_call(pool_.member(index), after_constant);
        } else if (opcode == Opcode::putfield || opcode == Opcode::putstatic) {
            now_.stores_field = true;
            end_statement();
        } else if (is_store(opcode) || is_return(opcode) || opcode == Opcode::pop || opcode == Opcode::athrow) {
            end_statement();
        }
    }

    void read_recipe(const classfile::DynamicRef& call) {
        if (call.name != "makeConcatWithConstants") return;
        const std::vector<std::uint16_t>& arguments = file_.bootstrap_methods[call.bootstrap].arguments;
        if (!arguments.empty() && pool_.tag(arguments[0]) == Tag::string)
            now_.texts.push_back(replaced(pool_.string(arguments[0]), '\2', hole));
    }

    /// Before Java 9, concatenation is a chain of calls on a builder.
    void read_call(const classfile::MemberRef& callee, bool after_constant) {
        if (!is_builder(callee.owner)) {
            now_.members.push_back(callee);
            if (callee.descriptor.ends_with(")V") && callee.name != "<init>") end_statement();
            return;
        }
        if (callee.name == "<init>" || builders_.empty()) builders_.emplace_back();
        if (callee.name == "toString") return end_builder();
        if (callee.descriptor.starts_with("()") || callee.descriptor == "(I)V") return;
        builders_.back() += after_constant ? now_.texts.back() : std::string(holes);
        if (after_constant) now_.texts.pop_back();
    }

    void end_builder() {
        if (builders_.back().find_first_not_of(hole) != std::string::npos) now_.texts.push_back(builders_.back());
        builders_.pop_back();
    }

    void end_statement() {
        while (!builders_.empty()) {
            builders_.back() += hole;
            end_builder();
        }
        if (!now_.texts.empty() || !now_.members.empty() || !now_.types.empty()) statements_.push_back(std::move(now_));
        now_ = {};
    }

    const classfile::ClassFile& file_;
    const classfile::ConstantPool& pool_;
    std::vector<Statement> statements_;
    Statement now_;
    std::vector<std::string> builders_;
    bool after_constant_ = false;
    bool follows_jump_ = false;
};

}  // namespace

std::string with_holes(std::string_view text) {
    std::string marked;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        std::size_t last = std::string_view::npos;
        if (rest.starts_with('{') || rest.starts_with("${")) last = rest.find('}');
        if (rest.starts_with('*')) last = 0;
        if (rest.starts_with('%')) {
            const std::size_t end = rest.find_first_not_of("0123456789$", 1);
            if (end != std::string_view::npos && (rest[end] == 's' || rest[end] == 'd')) last = end;
        }
        marked += last == std::string_view::npos ? text[at] : hole;
        if (last != std::string_view::npos) at += last;
    }
    return marked;
}

std::vector<Statement> statements_of(const program::Method& method) {
    return StatementReader(method.owner->file()).run(method.code());
}

std::vector<PlacedText> texts_of(const program::Class& type) {
    std::vector<PlacedText> texts;
    const auto add_annotations = [&](Code place, const classfile::Attributes& attributes) {
        for (const Annotation& annotation : annotations_of(type, attributes)) {
            for (const Annotation::Value& value : annotation.values) {
                if (value.kind == Annotation::Value::Kind::string) texts.push_back({place, std::string(value.text)});
            }
        }
    };
    add_annotations({&type}, type.file().attributes);
    for (const classfile::FieldInfo& field : type.file().fields) add_annotations({&type}, field.attributes);
    for (const program::Method& method : type.methods()) {
        add_annotations(Code::of(method), method.info->attributes);
        for (Statement& statement : statements_of(method)) {
            for (std::string& text : statement.texts) texts.push_back({Code::of(method), std::move(text)});
        }
    }
    return texts;
}

}  // namespace fika::select
