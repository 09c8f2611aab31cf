
#include "http.hpp"
#include "statements.hpp"

namespace fika::select {

using classfile::MemberRef;
using program::Class;
using program::Method;

namespace {

bool is_url_type(std::string_view descriptor) {
    return descriptor.starts_with("Ljava/lang/String;") || descriptor.starts_with("Ljava/net/UR");
}

bool is_url(std::string_view text) {
    return text.substr(text.starts_with(hole) ? 1 : 0).starts_with('/') || contains(text, "://");
}

}  // namespace

bool UnknownUrls::are_sent_by(const Method& method) {
    const auto [known, is_new] = known_.try_emplace(&method, false);
    if (!is_new) return known->second;
    bool lacks_url = false;
    bool has_spare_url = false;
    for (const Statement& statement : statements_of(method)) {
        const bool takes =
            std::ranges::any_of(statement.members, [&](const MemberRef& one) { return takes_url(method, one); });
        const bool has_url =
            std::ranges::any_of(statement.texts, is_url) ||
            std::ranges::any_of(statement.members, [&](const MemberRef& one) { return gives_url(method, one); });
        lacks_url |= takes && !has_url;
        has_spare_url |= !takes && has_url;
    }
    for (const Annotation& annotation : annotations_of(method)) {
        const bool lists_arguments = means(annotation.type, Meaning::value_source);
        has_spare_url |= lists_arguments && std::ranges::any_of(annotation.values, is_url, &Annotation::Value::text);
    }
    return known->second = lacks_url && !has_spare_url;
}

const Method* UnknownUrls::helper_of(const Method& caller, const MemberRef& callee) const {
    const Class* type = deps_.program.from(*caller.owner).find_in_project(callee.owner);
    if (type == nullptr || !deps_.is_test_side(*type)) return nullptr;
    for (const Class* owner : deps_.program.lineage(*type).classes) {
        const Method* method = owner->find_method({callee.name, callee.descriptor});
        if (method != nullptr) return owner->in_project() ? method : nullptr;
    }
    return nullptr;
}

bool UnknownUrls::takes_url(const Method& caller, const MemberRef& callee) {
    if (means(callee.owner, Meaning::http_client)) {
        return (verb_named(callee.name) != 0 || callee.name == "uri" || callee.name == "url") &&
               is_url_type(callee.descriptor.substr(1));
    }
    const Method* helper =
        contains(before_last(callee.descriptor, ')'), "Ljava/") ? helper_of(caller, callee) : nullptr;
    return helper != nullptr && are_sent_by(*helper);
}

bool UnknownUrls::gives_url(const Method& caller, const MemberRef& callee) const {
    const Method* helper = is_url_type(after_last(callee.descriptor, ')')) ? helper_of(caller, callee) : nullptr;
    return helper != nullptr && std::ranges::any_of(statements_of(*helper), [](const Statement& statement) {
               return std::ranges::any_of(statement.texts, is_url);
           });
}

}  // namespace fika::select
