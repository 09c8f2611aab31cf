# Joins the files of the HTML report's page into a C++ header. CMake runs again when one of them changes.

# The Base64 SHA-256 by which a Content-Security-Policy allows exactly this text.
function(policy_hash text result)
    set(digits ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
    string(SHA256 hex "${text}")
    string(APPEND hex 00)
    set(base64 "")
    foreach(at RANGE 0 63 3)
        string(SUBSTRING ${hex} ${at} 3 twelve_bits)
        foreach(shift 6 0)
            math(EXPR index "(0x${twelve_bits} >> ${shift}) & 63")
            string(SUBSTRING ${digits} ${index} 1 digit)
            string(APPEND base64 ${digit})
        endforeach()
    endforeach()
    string(SUBSTRING ${base64} 0 43 base64)
    set(${result} "sha256-${base64}=" PARENT_SCOPE)
endfunction()

function(embed_page header)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HTML;STYLE" "SCRIPTS")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_HTML} ${arg_STYLE} ${arg_SCRIPTS})

    file(READ ${arg_STYLE} style)
    set(script "'use strict';\n")
    foreach(file IN LISTS arg_SCRIPTS)
        file(READ ${file} part)
        string(APPEND script "${part}")
    endforeach()
    policy_hash("${style}" style_hash)
    policy_hash("${script}" script_hash)

    set(data [[)page";
inline constexpr std::string_view after_data = R"page(]])
    file(READ ${arg_HTML} html)
    string(CONFIGURE "${html}" html @ONLY)
    file(CONFIGURE OUTPUT ${header} @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace fika::report::page {
inline constexpr std::string_view before_data = R"page(@html@)page";
}
]])
endfunction()
