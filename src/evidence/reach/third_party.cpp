#include "fika/evidence/reach/third_party.hpp"

#include "fika/support/base/strings.hpp"

namespace fika::reach {
namespace {

/// For when there is no JDK to ask, or the project was built against another.
bool is_in_jdk_package(std::string_view class_name) {
    static const PackageSet owned{"java",
                                  "jdk",
                                  "sun",
                                  "com.sun",
                                  "netscape.javascript",
                                  "org.ietf.jgss",
                                  "org.w3c.dom",
                                  "org.xml.sax",
                                  "javax.accessibility",
                                  "javax.annotation.processing",
                                  "javax.crypto",
                                  "javax.imageio",
                                  "javax.lang.model",
                                  "javax.management",
                                  "javax.naming",
                                  "javax.net",
                                  "javax.print",
                                  "javax.rmi.ssl",
                                  "javax.script",
                                  "javax.security.auth",
                                  "javax.security.cert",
                                  "javax.security.sasl",
                                  "javax.smartcardio",
                                  "javax.sound",
                                  "javax.sql",
                                  "javax.swing",
                                  "javax.tools",
                                  "javax.transaction.xa",
                                  "javax.xml"};
    // These lie below those packages, but the JDK does not supply them.
    static const PackageSet libraries{"javax.management.j2ee", "javax.security.auth.message",
                                      "javax.xml.bind",        "javax.xml.registry",
                                      "javax.xml.rpc",         "javax.xml.soap",
                                      "javax.xml.ws",          "javax.xml.xquery",
                                      "org.w3c.dom.smil",      "org.w3c.dom.svg"};
    return owned.holds(class_name) && !libraries.holds(class_name);
}

}  // namespace

bool ThirdPartyRules::is_jdk(const program::Program& program, std::string_view class_name) const {
    const program::Origin origin = program.provenance(class_name).origin;
    if (origin != program::Origin::missing) return origin == program::Origin::platform;
    if (program.jdk_has_package(before_last(class_name, '/'))) return true;
    return is_in_jdk_package(class_name) && !package_map.holds(class_name);
}

bool ThirdPartyRules::is_third_party(const program::Program& program, std::string_view class_name) const {
    if (class_name.empty() || ignored.holds(class_name) || (only_mapped && !package_map.holds(class_name)))
        return false;
    const program::Origin origin = program.provenance(class_name).origin;
    return origin != program::Origin::project && origin != program::Origin::test && !is_jdk(program, class_name);
}

}  // namespace fika::reach
