#include "fika/input/source/outline.hpp"

#include <algorithm>

#include "erasure.hpp"
#include "syntax_tree.hpp"

namespace fika::source {
namespace {

class OutlineBuilder {
public:
    explicit OutlineBuilder(const SyntaxTree& tree) : tree_(tree), erasure_(tree) {
        open_types_.push_back({outline_.types.add({.lines = {0, UINT32_MAX}})});
        frames_.emplace_back();
    }

    Outline finish() && {
        sort_contents(outline_.types[Outline::file]);
        return std::move(outline_);
    }

    void enter(TSNode node, Syntax syntax) {
        const Frame parent = frames_.back();
        frames_.push_back({node, syntax, parent.syntax == Syntax::block ? tree_.first_line(node) : parent.statement});
        switch (syntax) {
            case Syntax::type_declaration: return open_declared_type(node);
            case Syntax::class_body: return open_anonymous_type(parent);
            case Syntax::method: return open_member(node, Member::Kind::method);
            case Syntax::constructor:
            case Syntax::compact_constructor: return open_member(node, Member::Kind::constructor);
            case Syntax::field: return open_member(node, Member::Kind::field);
            case Syntax::enum_constant: return open_member(node, Member::Kind::enum_constant);
            case Syntax::static_initialiser: return open_member(node, Member::Kind::initialiser);
            case Syntax::block:
                if (parent.syntax == Syntax::class_body) open_member(node, Member::Kind::initialiser);
                return;
            default:
                if (open_types_.back().member) note_code(node, syntax);
        }
    }

    void leave() {
        if (frames_.back().opens == Frame::Opens::member) close_member();
        if (frames_.back().opens == Frame::Opens::type) close_type();
        frames_.pop_back();
    }

private:
    /// A node around the one being visited.
    struct Frame {
        enum class Opens : std::uint8_t { nothing, type, member };

        TSNode node{};
        Syntax syntax = Syntax::other;
        Line statement = 0;  ///< Where the innermost statement of a block starts.
        Opens opens = Opens::nothing;
    };

    struct OpenType {
        TypeId id;
        TSNode node{};
        MemberId member;  ///< The one being visited.
    };

    void open_declared_type(TSNode node) {
        Type type{open_types_.back().member ? Type::Kind::local : Type::Kind::member,
                  tree_.name(SyntaxTree::child(node, Field::name))};
        const TSNode components = SyntaxTree::child(node, Field::parameters);
        if (!ts_node_is_null(components)) type.record_header = tree_.text(tree_.start(node), tree_.end(components));
        open_type(node, std::move(type));
    }

    void open_anonymous_type(const Frame& parent) {
        if (parent.syntax == Syntax::creation) {
            const TSNode supertype = SyntaxTree::child(parent.node, Field::type);
            open_type(parent.node, {Type::Kind::anonymous, simple_type_name(tree_, supertype)});
        } else if (parent.syntax == Syntax::enum_constant) {
            open_type(parent.node, {Type::Kind::anonymous, current_type().name});
        }
    }

    void open_type(TSNode node, Type type) {
        type.text = tree_.text(node);
        type.lines = tree_.lines(node);
        type.holder = open_types_.back().member;
        const TypeId id = outline_.types.add(std::move(type));
        current_type().types.push_back(id);
        open_types_.push_back({id, node});
        frames_.back().opens = Frame::Opens::type;
        erasure_.enter(node);
    }

    void close_type() {
        sort_contents(current_type());
        open_types_.pop_back();
        erasure_.leave();
    }

    void sort_contents(Type& type) const {
        std::ranges::stable_sort(type.types, {}, [&](TypeId id) { return outline_.types[id].name; });
        std::ranges::stable_sort(type.methods, {}, [&](MemberId id) { return outline_.members[id].name; });
        std::sort(type.static_mentions.begin(), type.static_mentions.end());
        std::sort(type.instance_mentions.begin(), type.instance_mentions.end());
    }

    void open_member(TSNode node, Member::Kind kind) {
        // Only the parser's recovery from an error puts a member directly in another.
        if (open_types_.back().member) return;
        erasure_.enter(node);
        Member member{kind, {}, tree_.text(node), tree_.documented_text(node), tree_.lines(node)};
        member.name_line = member.lines.first;
        member.hides_calls = ts_node_has_error(node);
        const bool is_callable = kind == Member::Kind::method || kind == Member::Kind::constructor;
        if (is_callable) {
            const TSNode name = SyntaxTree::child(node, Field::name);
            const bool is_compact = frames_.back().syntax == Syntax::compact_constructor;
            member.name = kind == Member::Kind::method ? tree_.name(name) : "<init>";
            member.name_line = tree_.first_line(name);
            member.parameters = erasure_.parameters_of(is_compact ? open_types_.back().node : node);
        } else {
            member.is_static = is_static(node, kind);
        }
        frames_.back().statement = member.lines.first;
        frames_.back().opens = Frame::Opens::member;
        const MemberId id = open_types_.back().member = outline_.members.add(std::move(member));
        (is_callable ? current_type().methods : current_type().initialisers).push_back(id);

        if (kind == Member::Kind::enum_constant) {
            mention({Name::Kind::constructor, current_type().name}, SyntaxTree::child(node, Field::name), node);
        } else if (kind == Member::Kind::constructor) {
            const TSNode body = SyntaxTree::child(node, Field::body);
            if (SyntaxTree::syntax(SyntaxTree::first_child(body)) == Syntax::constructor_call) return;
            mention_implicit({Name::Kind::constructor, superclass_name()}, SyntaxTree::child(node, Field::name),
                             tree_.first_line(body));
        }
    }

    [[nodiscard]] bool is_static(TSNode initialiser, Member::Kind kind) const {
        if (kind == Member::Kind::initialiser) return frames_.back().syntax == Syntax::static_initialiser;
        // An enum's constants and an interface's fields do not stand in the body of a class.
        if (frames_[frames_.size() - 2].syntax != Syntax::class_body) return true;
        const TSNode modifiers = SyntaxTree::first_child(initialiser);
        return SyntaxTree::syntax(modifiers) == Syntax::modifiers &&
               std::ranges::count(SyntaxTree::children(modifiers), Syntax::static_keyword, SyntaxTree::syntax) > 0;
    }

    void close_member() {
        Member& member = current_member();
        if (!member.name.empty()) {
            std::sort(member.mentions.begin(), member.mentions.end());
        } else {
            auto& shared = member.is_static ? current_type().static_mentions : current_type().instance_mentions;
            shared.insert(shared.end(), member.mentions.begin(), member.mentions.end());
            member.mentions = {};
        }
        open_types_.back().member = {};
        erasure_.leave();
    }

    void note_code(TSNode node, Syntax syntax) {
        switch (syntax) {
            case Syntax::identifier: return mention({Name::Kind::field, tree_.name(node)}, node, node);
            case Syntax::call: {
                const TSNode name = SyntaxTree::child(node, Field::name);
                return mention({Name::Kind::method, tree_.name(name)}, name, node);
            }
            case Syntax::creation: {
                const TSNode type = SyntaxTree::child(node, Field::type);
                return mention({Name::Kind::constructor, simple_type_name(tree_, type)}, type,
                               SyntaxTree::child(node, Field::arguments));
            }
            case Syntax::constructor_call: {
                const TSNode keyword = SyntaxTree::child(node, Field::constructor);
                const std::string_view name = tree_.text(keyword) == "this" ? current_type().name : superclass_name();
                return mention({Name::Kind::constructor, name}, keyword, node);
            }
            case Syntax::method_reference: {
                const TSNode name = SyntaxTree::last_child(node);
                if (tree_.name(name) != "new") return mention({Name::Kind::method, tree_.name(name)}, name, node);
                return mention({Name::Kind::constructor, simple_type_name(tree_, SyntaxTree::first_child(node))}, name,
                               node);
            }
            case Syntax::for_each:
                for (const std::string_view name : {"iterator", "hasNext", "next"}) {
                    mention_implicit({Name::Kind::method, name}, SyntaxTree::child(node, Field::value),
                                     tree_.last_line(node));
                }
                return count_condition();
            case Syntax::try_with_resources:
                for (const TSNode resource : SyntaxTree::children(SyntaxTree::child(node, Field::resources))) {
                    if (SyntaxTree::syntax(resource) != Syntax::resource) continue;
                    mention_implicit({Name::Kind::method, "close"}, resource, tree_.last_line(node));
                }
                return;
            case Syntax::condition: return count_condition();
            case Syntax::record_pattern: current_member().hides_calls = true; return;
            default: return;
        }
    }

    void mention(Name name, TSNode seen_at, TSNode ends_with) {
        const Lines reach{frames_.back().statement, tree_.last_line(ends_with)};
        current_member().mentions.push_back(
            {name, tree_.end(ends_with), tree_.first_line(seen_at), reach, open_types_.back().member});
    }

    void mention_implicit(Name name, TSNode seen_at, Line last_line) {
        mention(name, seen_at, seen_at);
        current_member().mentions.back().reach.last = last_line;
        current_member().mentions.back().implicit = true;
    }

    void count_condition() {
        for (const OpenType& type : open_types_) {
            if (type.member) ++outline_.members[type.member].conditions;
        }
    }

    [[nodiscard]] std::string_view superclass_name() const {
        const TSNode clause = SyntaxTree::child(open_types_.back().node, Field::superclass);
        return simple_type_name(tree_, SyntaxTree::first_child(clause));
    }

    Type& current_type() { return outline_.types[open_types_.back().id]; }
    Member& current_member() { return outline_.members[open_types_.back().member]; }

    const SyntaxTree& tree_;
    Erasure erasure_;
    Outline outline_;
    std::vector<Frame> frames_;
    std::vector<OpenType> open_types_;
};

}  // namespace

Outline parse_outline(std::string_view text, const Focus& focus) {
    SyntaxTree tree(text, focus);
    OutlineBuilder builder(tree);
    tree.walk(builder);
    Outline outline = std::move(builder).finish();
    outline.spellings = tree.take_spellings();
    return outline;
}

}  // namespace fika::source
