#include <algorithm>
#include <utility>

#include "fika/input/source/kotlin_text.hpp"
#include "kotlin_digest.hpp"
#include "syntax_tree.hpp"

extern "C" const TSLanguage* tree_sitter_kotlin();

namespace fika::source {
namespace {

std::string_view kind_of(TSNode node) { return ts_node_is_null(node) ? "" : ts_node_type(node); }

/// Null if it has none.
TSNode child_of_kind(TSNode node, std::string_view kind) {
    const std::vector<TSNode> children = SyntaxTree::children(node);
    const auto found = std::ranges::find(children, kind, kind_of);
    return found != children.end() ? *found : TSNode{};
}

bool has_child_of_kind(TSNode node, std::string_view kind) { return !ts_node_is_null(child_of_kind(node, kind)); }

class KotlinOutlineBuilder {
public:
    explicit KotlinOutlineBuilder(std::string_view text)
        : text_(text), tokens_(kotlin_tokens(text)), digest_(make_kotlin_digest(text, tokens_)) {
        std::erase_if(tokens_, [](const Token& token) { return !token.is_word() && !token.is('?'); });
        for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
            line_ends_.push_back(at);
    }

    Outline run() && {
        const std::unique_ptr<TSTree, void (*)(TSTree*)> tree(parse_with(tree_sitter_kotlin(), digest_.text),
                                                              ts_tree_delete);
        const TSNode root = ts_tree_root_node(tree.get());
        outline_.has_errors = ts_node_has_error(root);
        pending_.push_back({root, outline_.types.add({.lines = {0, UINT32_MAX}})});
        while (!pending_.empty()) {
            Visit visit = pending_.back();
            pending_.pop_back();
            enter(visit);
            const std::vector<TSNode> children = SyntaxTree::children(visit.node);
            for (auto child = children.rbegin(); child != children.rend(); ++child) {
                if (ts_node_is_named(*child)) pending_.push_back({*child, visit.type, visit.member, visit.depth});
            }
        }
        for (Type& type : outline_.types) {
            std::ranges::stable_sort(type.types, {}, [&](TypeId id) { return outline_.types[id].name; });
            std::ranges::stable_sort(type.methods, {}, [&](MemberId id) { return outline_.members[id].name; });
        }
        return std::move(outline_);
    }

private:
    /// A node, and the declarations around it.
    struct Visit {
        TSNode node{};
        TypeId type;
        MemberId member;
        unsigned depth = 0;  ///< Of members, each of which lists the words of those within it again.
    };

    void enter(Visit& visit) {
        constexpr unsigned deepest = 32;
        const TSNode node = visit.node;
        const std::string_view kind = kind_of(node);
        if (visit.depth > deepest) return;
        if (kind == "class_declaration" || kind == "object_declaration" || kind == "companion_object" ||
            kind == "object_literal") {
            add_type(visit);
        } else if (kind == "function_declaration") {
            add_callable(visit, Member::Kind::method, child_of_kind(node, "identifier"));
        } else if (kind == "secondary_constructor") {
            add_callable(visit, Member::Kind::constructor, child_of_kind(node, "constructor"));
        } else if (kind == "property_declaration" && !visit.member) {
            add_member(visit, Member::Kind::field,
                       child_of_kind(child_of_kind(node, "variable_declaration"), "identifier"));
        } else if (kind == "class_parameter" && (has_child_of_kind(node, "val") || has_child_of_kind(node, "var"))) {
            add_member(visit, Member::Kind::field, child_of_kind(node, "identifier"));
        } else if (kind == "anonymous_initializer") {
            add_member(visit, Member::Kind::initialiser, {});
        } else if (kind == "enum_entry") {
            add_member(visit, Member::Kind::enum_constant, child_of_kind(node, "identifier"));
        } else if (kind == "class_body") {
            visit.member = {};
        }
    }

    void add_type(Visit& visit) {
        const std::string_view kind = kind_of(visit.node);
        const TSNode name = child_of_kind(visit.node, "identifier");
        Type type{.kind = visit.member ? Type::Kind::local : Type::Kind::member,
                  .name = name_of(name),
                  .text = between(start_of(visit.node), end_of(visit.node)),
                  .holder = visit.member};
        if (kind == "object_literal") type.kind = Type::Kind::anonymous;
        if (kind == "companion_object" && type.name.empty()) type.name = "Companion";
        type.lines = lines_of(type.text);
        const TypeId id = outline_.types.add(std::move(type));
        outline_.types[std::exchange(visit.type, id)].types.push_back(id);

        TSNode last = visit.node;
        for (const TSNode child : SyntaxTree::children(visit.node)) {
            if (!kind_of(child).ends_with("class_body")) last = child;
        }
        add_member(visit, Member::Kind::constructor, name, last);
        add_parameters(visit.member,
                       child_of_kind(child_of_kind(visit.node, "primary_constructor"), "class_parameters"));
        visit.member = {};
    }

    void add_callable(Visit& visit, Member::Kind kind, TSNode name) {
        add_member(visit, kind, name);
        add_parameters(visit.member, child_of_kind(visit.node, "function_value_parameters"));
    }

    void add_member(Visit& visit, Member::Kind kind, TSNode name) { add_member(visit, kind, name, visit.node); }

    void add_member(Visit& visit, Member::Kind kind, TSNode name, TSNode ends_with) {
        const std::uint32_t start = start_of(visit.node);
        const std::uint32_t end = end_of(ends_with);
        const std::uint32_t* comment = lookup(digest_.documentation, start);
        Member member{kind, kind == Member::Kind::constructor ? "<init>" : name_of(name), between(start, end),
                      between(comment != nullptr ? *comment : start, end)};
        member.lines = lines_of(member.text);
        member.name_line = ts_node_is_null(name) ? member.lines.first : line_at(start_of(name));
        visit.member = outline_.members.add(std::move(member));
        ++visit.depth;
        add_words(visit.member);
        Type& type = outline_.types[visit.type];
        const bool is_callable = kind == Member::Kind::method || kind == Member::Kind::constructor;
        (is_callable ? type.methods : type.initialisers).push_back(visit.member);
    }

    /// A type that is not a plain name, such as a function's, is left empty.
    void add_parameters(MemberId id, TSNode list) {
        for (const TSNode parameter : SyntaxTree::children(list)) {
            if (kind_of(parameter) != "parameter" && kind_of(parameter) != "class_parameter") continue;
            const TSNode nullable = child_of_kind(parameter, "nullable_type");
            Parameter& added = outline_.members[id].parameters.emplace_back();
            for (const TSNode part :
                 SyntaxTree::children(child_of_kind(ts_node_is_null(nullable) ? parameter : nullable, "user_type"))) {
                if (kind_of(part) == "identifier") added.type = name_of(part);
            }
        }
    }

    void add_words(MemberId id) {
        Member& member = outline_.members[id];
        auto token =
            std::ranges::lower_bound(tokens_, member.text.data(), {}, [](const Token& one) { return one.text.data(); });
        for (; token != tokens_.end() && token->text.data() < member.text.data() + member.text.size(); ++token) {
            const std::string_view word = token->text;
            const auto start = static_cast<std::uint32_t>(word.data() - text_.data());
            if (word == "if" || word == "for" || word == "while" || word == "when" || text_.substr(start, 2) == "?:") {
                ++member.conditions;
            } else if (token->is_word()) {
                const Line line = line_at(start);
                const std::uint32_t end = start + static_cast<std::uint32_t>(word.size());
                member.mentions.push_back({{Name::Kind::method, unquoted(word)}, end, line, {line, line}, id});
            }
        }
        std::sort(member.mentions.begin(), member.mentions.end());
    }

    /// With the annotations before it.
    [[nodiscard]] std::uint32_t start_of(TSNode node) const {
        const std::size_t first = digest_.text.find_first_not_of(" \n", ts_node_start_byte(node));
        const std::uint32_t start = digest_.origins[std::min(first, digest_.origins.size() - 1)];
        const std::uint32_t* annotated = lookup(digest_.annotations, start);
        return annotated != nullptr ? *annotated : start;
    }

    [[nodiscard]] std::uint32_t end_of(TSNode node) const {
        const std::string_view before = std::string_view(digest_.text).substr(0, ts_node_end_byte(node));
        const std::size_t last = before.find_last_not_of(" \n;");
        return last == std::string_view::npos ? 0 : digest_.origins[last] + 1;
    }

    [[nodiscard]] std::string_view between(std::uint32_t start, std::uint32_t end) const {
        return text_.substr(start, std::max(start, end) - start);
    }

    [[nodiscard]] std::string_view name_of(TSNode node) const {
        if (ts_node_is_null(node) || ts_node_start_byte(node) == ts_node_end_byte(node)) return {};
        return unquoted(between(digest_.origins[ts_node_start_byte(node)], end_of(node)));
    }

    [[nodiscard]] Lines lines_of(std::string_view part) const {
        const auto start = static_cast<std::size_t>(part.data() - text_.data());
        return {line_at(start), line_at(start + part.size())};
    }

    [[nodiscard]] Line line_at(std::size_t offset) const {
        return static_cast<Line>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin()) + 1;
    }

    std::string_view text_;
    std::vector<KotlinToken> tokens_;
    KotlinDigest digest_;
    std::vector<std::size_t> line_ends_;
    std::vector<Visit> pending_;
    Outline outline_;
};

}  // namespace

Outline parse_kotlin_outline(std::string_view text) { return KotlinOutlineBuilder(text).run(); }

}  // namespace fika::source
