# The manual page and the completion scripts, made from the same descriptions as --help.

add_executable(write-manual main.cpp man_page.cpp completion.cpp)
target_include_directories(write-manual PRIVATE ..)
target_compile_definitions(write-manual PRIVATE FIKA_VERSION="${PROJECT_VERSION}")
target_link_libraries(write-manual PRIVATE fika_cli fika_warnings)

include(GNUInstallDirs)
set(share ${PROJECT_BINARY_DIR}/share)
set(man_page ${share}/man/man1/${PROJECT_NAME}.1)
set(bash ${share}/bash-completion/completions/${PROJECT_NAME})
set(zsh ${share}/zsh/site-functions/_${PROJECT_NAME})
add_custom_command(OUTPUT ${man_page} ${bash} ${zsh} COMMAND write-manual ${share} DEPENDS write-manual)
add_custom_target(manual ALL DEPENDS ${man_page} ${bash} ${zsh})

install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${bash} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${zsh} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
# Below /usr, Debian's zsh looks only here.
install(FILES ${zsh} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
