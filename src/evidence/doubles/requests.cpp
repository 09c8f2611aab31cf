#include "requests.hpp"

#include <algorithm>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::doubles {
namespace {

/// A request is taken to be a GET as well, whatever else its sender names.
constexpr std::string_view other_verbs[] = {"post", "put", "delete", "patch"};

frameworks::Annotations mappings_among(const program::Program& view, frameworks::Annotations annotations) {
    annotations = with_meta(view, std::move(annotations));
    std::erase_if(annotations, [](const classfile::Annotation& one) {
        return one.on_parameter || !means(one.type, Meaning::http_server) || !means(one.type, Meaning::maps_requests);
    });
    return annotations;
}

/// Those of the method, or with `of_class` those of its class, wherever they are inherited from.
frameworks::Annotations mappings_of(const CodeIndex& code, const Method& method, bool of_class) {
    const program::Program& view = code.view_of(*method.owner);
    frameworks::Annotations found;
    for_each_supertype(view, *method.owner, [&](const Class& type) {
        const Method* declared = type.find_method(method.selector());
        if (!found.empty() || type.origin() == program::Origin::platform || (!of_class && declared == nullptr)) return;
        const classfile::Attributes& attributes = of_class ? type.file().attributes : declared->info->attributes;
        found = mappings_among(view, frameworks::annotations_of(type.file(), attributes));
    });
    return found;
}

std::vector<std::string_view> paths_in(const frameworks::Annotations& mappings) {
    std::vector<std::string_view> paths;
    for (const classfile::Annotation& one : mappings) {
        if (means(one.type, Meaning::declares_verb)) continue;
        for (const char* element : {"value", "path", "url"})
            std::ranges::copy(one.texts(element), back_inserter(paths));
    }
    if (paths.empty()) paths.emplace_back();
    return paths;
}

/// Empty if it takes GET, or any verb.
std::vector<std::string> verbs_in(const frameworks::Annotations& mappings) {
    std::vector<std::string> verbs;
    for (const classfile::Annotation& one : mappings) {
        for (const std::string_view verb : one.texts(means(one.type, Meaning::declares_verb) ? "value" : "method"))
            verbs.push_back(lower_case(verb));
    }
    const auto is_other = [](const std::string& verb) { return std::ranges::count(other_verbs, verb) > 0; };
    return std::ranges::all_of(verbs, is_other) ? verbs : std::vector<std::string>();
}

/// Whether the URL of a call may come from elsewhere than the constants of the tests.
bool takes_unknown_url(CodeIndex& code, Place call) {
    const MemberRef called = call.member();
    const std::string_view name = called.name;
    const bool takes_url =
        called.descriptor.starts_with("(Ljava/lang/String;") || called.descriptor.starts_with("(Ljava/net/UR");
    const bool is_verb =
        name == "get" || name.starts_with("getFor") ||
        std::ranges::any_of(other_verbs, [&](std::string_view verb) { return name.starts_with(verb); });
    if (!takes_url || !means(called.owner, Meaning::http_client) ||
        !(is_verb || means(name, Meaning::sends_request) || means(name, Meaning::composes_url)))
        return false;
    const auto operands = code.values(*call.method).operands_at(call.offset);
    const std::size_t slot = call.instruction().opcode == Opcode::invokestatic ? 0 : 1;
    return slot >= operands.size() || std::ranges::any_of(operands[slot], [&](Source source) {
               if (source.kind != Source::Kind::instruction) return code.callers(*call.method).empty();
               return Place{call.method, source.number}.instruction().opcode == Opcode::aaload;
           });
}

}  // namespace

bool is_request_handler(const CodeIndex& code, const Method& method) {
    return !method.access().is_static() && !mappings_of(code, method, false).empty();
}

void Requests::add(CodeIndex& code, const Class& sender) {
    const classfile::ConstantPool& pool = sender.file().pool;
    bool sends = false;
    for_each_member(sender, [&](std::uint16_t, const MemberRef& member) {
        sends |= means(member.owner, Meaning::http_client);
        sends_unknown_url_ |= means(member.owner, Meaning::browser) || (means(member.owner, Meaning::http_response) &&
                                                                        means(member.name, Meaning::follows_link));
        if (!member.owner.starts_with("java/util/"))
            add_verbs(member.name == "<init>" ? after_last(member.owner, '/') : member.name);
    });
    const auto add_text = [&](std::string_view text) {
        add_words(text);
        has_url_ |= contains(text, "/");
        if (text.size() <= std::string_view("delete").size()) add_verbs(text);
    };
    for_each_constant(sender, classfile::Tag::string, [&](std::uint16_t index) { add_text(pool.string(index)); });
    for (const Method& method : sender.methods()) {
        for (const classfile::Annotation& one : frameworks::annotations_of(sender.file(), method.info->attributes)) {
            for (const classfile::Annotation::Value& value : one.values) add_words(value.text);
        }
        for (const classfile::Instruction& instruction :
             sends ? method.code().instructions() : classfile::Instructions({})) {
            if (is_method_call(instruction.opcode))
                sends_unknown_url_ |= takes_unknown_url(code, {&method, instruction.offset});
        }
    }
    sends_ |= sends;
}

void Requests::add_redirects(const Class& type) {
    for_each_constant(type, classfile::Tag::utf8, [&](std::uint16_t index) {
        const std::string_view text = type.file().pool.utf8(index);
        if (text.starts_with("redirect:") || text.starts_with("forward:")) add_words(text);
    });
}

void Requests::add_words(std::string_view url) {
    const auto is_word = [](char byte) { return is_name_byte(byte) || byte == '-' || byte == '.'; };
    for (auto start = url.begin(); start != url.end();) {
        const auto end = std::find_if_not(start, url.end(), is_word);
        words_.emplace(start, end);
        start = std::find_if(end, url.end(), is_word);
    }
}

void Requests::add_verbs(std::string_view name) {
    const std::string lower = lower_case(name);
    for (const std::string_view verb : other_verbs) {
        if (contains(lower, verb) || (verb == "post" && lower == "multipart")) verbs_.insert(verb);
    }
}

bool Requests::spells(std::string_view path) const {
    const auto is_plain = [](char byte) { return is_letter_or_digit(byte) || contains("-._", {&byte, 1}); };
    return std::ranges::all_of(split(path, '/'), [&](std::string_view segment) {
        return segment.empty() || !std::ranges::all_of(segment, is_plain) || words_.contains(segment);
    });
}

bool Requests::can_reach(const CodeIndex& code, const Method& handler) const {
    if (sends_unknown_url_ || (sends_ && !has_url_)) return true;
    if (!sends_ && !has_url_) return false;
    const frameworks::Annotations own = mappings_of(code, handler, false);
    const auto is_spelled = [&](std::string_view path) { return spells(path); };
    const std::vector<std::string> verbs = verbs_in(own);
    return (verbs.empty() || std::ranges::any_of(verbs, [&](const auto& verb) { return verbs_.contains(verb); })) &&
           std::ranges::any_of(paths_in(own), is_spelled) &&
           std::ranges::any_of(paths_in(mappings_of(code, handler, true)), is_spelled);
}

}  // namespace fika::doubles
