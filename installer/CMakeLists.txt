# The programs find their resources as ../share/hone, so these folders are not a matter of choice.
install(TARGETS hone DESTINATION bin COMPONENT cli)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/ DESTINATION share/hone COMPONENT cli
    PATTERN "*.hone.db*" EXCLUDE PATTERN icons EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/hone COMPONENT cli)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/hone COMPONENT cli)

add_custom_target(manuals ALL)

# Installs what the command in the further arguments prints, as `path`. A change of `source` renews it.
function(hone_install_output component path source)
    string(MAKE_C_IDENTIFIER ${path} name)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path FILENAME file)
    add_custom_command(OUTPUT ${name} COMMAND ${ARGN} > ${name} DEPENDS ${source} VERBATIM)
    target_sources(manuals PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder} RENAME ${file}
        COMPONENT ${component})
endfunction()

function(hone_install_compressed component path source)
    hone_install_output(${component} ${path} ${source} gzip -9 --no-name --stdout ${source})
endfunction()

function(hone_install_notices component package)
    install(FILES copyright DESTINATION share/doc/${package} COMPONENT ${component})
    hone_install_compressed(${component} share/doc/${package}/changelog.gz
        ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
endfunction()

hone_install_notices(cli hone)
hone_install_output(cli share/bash-completion/completions/hone hone hone print-usage bash)
hone_install_output(cli share/zsh/vendor-completions/_hone hone hone print-usage zsh)
hone_install_output(cli share/fish/vendor_completions.d/hone.fish hone hone print-usage fish)
add_custom_command(OUTPUT hone.1 COMMAND hone print-usage man > hone.1 DEPENDS hone VERBATIM)
hone_install_compressed(cli share/man/man1/hone.1.gz ${CMAKE_CURRENT_BINARY_DIR}/hone.1)

if(HONE_GUI)
    install(TARGETS hone-gui DESTINATION bin COMPONENT gui)
    install(FILES desktop/hone-gui.desktop DESTINATION share/applications COMPONENT gui)
    install(FILES desktop/hone.xml DESTINATION share/mime/packages COMPONENT gui)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/hone.svg
        DESTINATION share/icons/hicolor/scalable/apps COMPONENT gui)
    hone_install_notices(gui hone-gui)
    hone_install_compressed(gui share/man/man1/hone-gui.1.gz
        ${CMAKE_CURRENT_SOURCE_DIR}/desktop/hone-gui.1)
endif()

if(HONE_TESTS)
    add_test(NAME install
        COMMAND ${PROJECT_SOURCE_DIR}/tests/installer/install_test.sh ${PROJECT_BINARY_DIR})
endif()

include(Debian.cmake)
