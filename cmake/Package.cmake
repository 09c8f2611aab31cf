# What `cmake --install` copies, and the .deb and tarball that CPack makes of it.

include(GNUInstallDirs)
if(TARGET fika-api-finder)
    install(TARGETS fika-api-finder)
endif()
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)
# What the pages link to.
install(DIRECTORY share/schemas DESTINATION ${CMAKE_INSTALL_DOCDIR}/share)
install(FILES bench/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/bench)
install(FILES integrations/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/integrations)
install(FILES runtime/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/runtime)
install(DIRECTORY share/ DESTINATION ${CMAKE_INSTALL_DATADIR}/${PROJECT_NAME} OPTIONAL)

# The executable holds these libraries, so their notices travel with it.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME notices)
set(notices ${CMAKE_INSTALL_DOCDIR}/licenses)
foreach(library libb64 libcli11 libdeflate libdtl libfccp libfmt libgumbo libmd libpugixml libspdlog
        libtree-sitter libutfcpp libxxhash libyaml nlohmann-json3 robin-map)
    file(REAL_PATH /usr/share/doc/${library}-dev/copyright notice)
    install(FILES ${notice} DESTINATION ${notices} RENAME ${library} OPTIONAL)
endforeach()
# ASM's jar has no copy of its licence.
file(REAL_PATH /usr/share/doc/libasm-java/copyright notice)
install(FILES ${notice} DESTINATION ${notices} RENAME asm OPTIONAL)
foreach(language java kotlin)
    FetchContent_GetProperties(tree_sitter_${language} SOURCE_DIR grammar)
    install(FILES ${grammar}/LICENSE DESTINATION ${notices} RENAME tree-sitter-${language})
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR ${PROJECT_NAME})
set(CPACK_PACKAGE_CONTACT ${PROJECT_NAME})
set(CPACK_PACKAGE_DESCRIPTION "Joins a Java project's bytecode to its JaCoCo coverage, and reports each untested call
with a path from a public method and the source needed to write a test.")
set(CPACK_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# It is linked when a command first needs it, so dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libz3-4)
# Without bubblewrap, Landlock confines the code, which then has no private /tmp or ports.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, git")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS default-jdk-headless)
include(CPack)
