fika_module(html USES display json LIBRARIES third_party::b64 third_party::deflate)

include(page/embed.cmake)
embed_page(${CMAKE_CURRENT_BINARY_DIR}/page.hpp HTML page/page.html STYLE page/page.css
           SCRIPTS page/text.js page/model.js page/view.js page/source.js page/tree.js page/reasons.js page/call.js
                   page/overview.js page/main.js)
target_include_directories(${library} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
