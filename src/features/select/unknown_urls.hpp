#pragma once

#include "dependences.hpp"

namespace fika::select {

/// Finds the code that sends a URL from elsewhere, such as a file of arguments, whatever other URLs it spells out.
class UnknownUrls {
public:
    explicit UnknownUrls(const Dependences& deps) : deps_(deps) {}

    bool are_sent_by(const program::Method& method);

private:
    [[nodiscard]] const program::Method* helper_of(const program::Method& caller,
                                                   const classfile::MemberRef& callee) const;
    bool takes_url(const program::Method& caller, const classfile::MemberRef& callee);
    [[nodiscard]] bool gives_url(const program::Method& caller, const classfile::MemberRef& callee) const;

    const Dependences& deps_;
    std::map<const program::Method*, bool> known_;
};

}  // namespace fika::select
