# What `cmake --install` and the .deb hold.
include(GNUInstallDirs)

add_executable(write-manual manual.c)
target_link_libraries(write-manual PRIVATE cli warnings)
set(man_page ${PROJECT_BINARY_DIR}/terramorph.1)
set(completion ${PROJECT_BINARY_DIR}/terramorph.bash)
add_custom_command(OUTPUT ${man_page} ${completion}
  COMMAND write-manual man ${man_page}
  COMMAND write-manual bash ${completion}
  DEPENDS write-manual VERBATIM)
add_custom_target(program ALL DEPENDS terramorph example ${man_page} ${completion})

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS terramorph)
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completion} DESTINATION ${data}/bash-completion/completions RENAME terramorph)
install(FILES terramorph.desktop DESTINATION ${data}/applications)
install(FILES terramorph.xml DESTINATION ${data}/mime/packages)
install(FILES terramorph.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/shaders TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The terramorph project")
set(CPACK_PACKAGE_DESCRIPTION "Opens heightmaps and elevation models, and shows each turning into the next.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1") # opened at run time, so not found by shlibdeps
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libgl1-mesa-dri, zenity | kdialog")
include(CPack)
