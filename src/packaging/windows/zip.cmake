# The two Windows programs, and what the zip holds. CMAKE_PREFIX_PATH lists the libraries' prefixes,
# as ./libraries makes them.
enable_language(RC)
set(here ${CMAKE_CURRENT_LIST_DIR})

find_program(RSVG_PROGRAM rsvg-convert REQUIRED)
find_program(ICOTOOL_PROGRAM icotool REQUIRED)
set(drawing ${here}/../terramorph.svg)
foreach(size 16 24 32 48 64 256)
  list(APPEND draw_icons COMMAND ${RSVG_PROGRAM} -w ${size} -o icon-${size}.png ${drawing})
  list(APPEND icons icon-${size}.png)
endforeach()
list(TRANSFORM icons REPLACE "icon-256" "--raw=icon-256") # the largest stays a PNG
add_custom_command(OUTPUT terramorph.ico ${draw_icons}
  COMMAND ${ICOTOOL_PROGRAM} --create -o terramorph.ico ${icons}
  DEPENDS ${drawing} VERBATIM)

configure_file(${here}/terramorph.rc.in terramorph.rc @ONLY)
set(resources ${CMAKE_CURRENT_BINARY_DIR}/terramorph.rc)
set_source_files_properties(${resources} PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/terramorph.ico;${here}/terramorph.manifest")
add_library(resources OBJECT ${resources})

# See platform/windows/console.c for why there are two.
add_executable(terramorph-console main.c)
target_link_libraries(terramorph-console PRIVATE cli resources warnings)
set_target_properties(terramorph-console PROPERTIES OUTPUT_NAME terramorph SUFFIX .com
                      ARCHIVE_OUTPUT_NAME terramorph-console)
target_link_libraries(terramorph PRIVATE resources)
set_target_properties(terramorph PROPERTIES WIN32_EXECUTABLE ON)
add_custom_target(program ALL DEPENDS terramorph terramorph-console)

install(TARGETS terramorph terramorph-console RUNTIME DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . RENAME LICENSE.txt)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/shaders DESTINATION .)

foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
  file(GLOB notice ${prefix}/share/licences/*)
  install(FILES ${notice} DESTINATION licences)
  # PROJ's database, and the tables that the allowed drivers read: State Plane zones, VICAR's keys.
  # They lie beside the program in the build too.
  foreach(data share/proj/proj.db share/gdal/stateplane.csv share/gdal/vicar.json)
    if(EXISTS ${prefix}/${data})
      configure_file(${prefix}/${data} ${PROJECT_BINARY_DIR}/${data} COPYONLY)
      get_filename_component(place ${data} DIRECTORY)
      install(FILES ${prefix}/${data} DESTINATION ${place})
    endif()
  endforeach()
endforeach()

# What is built in from Debian's binary packages, and the texts that their notices refer to.
set(packages libcglm-dev libstb-dev python3-glad fonts-open-sans libz-mingw-w64-dev mingw-w64-common
             gcc-mingw-w64-base emscripten)
foreach(package IN LISTS packages)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION licences RENAME ${package}.txt)
endforeach()
foreach(licence Apache-2.0 GPL-3 LGPL-2 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION licences/common-licenses
          RENAME ${licence}.txt)
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME terramorph-${PROJECT_VERSION}-windows)
if(TERRAMORPH_MINIMAL)
  string(APPEND CPACK_PACKAGE_FILE_NAME -minimal)
endif()
set(CPACK_STRIP_FILES ON)
include(CPack)
