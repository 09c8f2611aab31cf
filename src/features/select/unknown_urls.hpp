#pragma once

#include "wiring.hpp"

namespace fika::select {

/// Finds the code that sends a URL from elsewhere, such as a file of arguments, whatever other URLs it spells out.
class UnknownUrls {
public:
    explicit UnknownUrls(const Wiring& wiring) : wiring_(wiring) {}

    bool are_sent_by(const program::Method& method);

private:
    [[nodiscard]] const program::Method* helper_of(const classfile::MemberRef& callee) const;
    bool takes_url(const classfile::MemberRef& callee);
    [[nodiscard]] bool gives_url(const classfile::MemberRef& callee) const;

    const Wiring& wiring_;
    std::map<const program::Method*, bool> known_;
};

}  // namespace fika::select
