# Embeds the parts of a page in jobs/, with the viewer if there is an Emscripten to build it.

set(TERRAMORPH_PAGE_VIEWER "" CACHE PATH "The web/ folder of another build of this source, whose viewer is used as it is")
set(viewer ${TERRAMORPH_PAGE_VIEWER})
find_program(EMCMAKE emcmake NO_CMAKE_FIND_ROOT_PATH)
if(NOT viewer AND TERRAMORPH_PAGES AND EMCMAKE)
  find_path(CGLM_HEADERS cglm/cglm.h HINTS ${CGLM_INCLUDEDIR})
  find_path(GLFW_HEADERS GLFW/glfw3.h HINTS ${GLFW_INCLUDEDIR})
  # These alone, since the folders that they lie in may hold the system's own headers too.
  set(viewer ${PROJECT_BINARY_DIR}/web)
  file(MAKE_DIRECTORY ${viewer}/headers)
  file(CREATE_LINK ${CGLM_HEADERS}/cglm ${viewer}/headers/cglm SYMBOLIC)
  file(CREATE_LINK ${GLFW_HEADERS}/GLFW ${viewer}/headers/GLFW SYMBOLIC)
  file(CREATE_LINK ${STB_INCLUDE_DIR} ${viewer}/headers/stb SYMBOLIC)

  # Debian's Emscripten finds its Node modules only so.
  set(environment ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs --unset=CFLAGS --unset=LDFLAGS)
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  include(ExternalProject)
  ExternalProject_Add(page_viewer
    SOURCE_DIR ${CMAKE_CURRENT_LIST_DIR} BINARY_DIR ${viewer} PREFIX ${viewer}
    CONFIGURE_COMMAND ${environment} ${EMCMAKE} ${CMAKE_COMMAND} -G ${CMAKE_GENERATOR} <SOURCE_DIR>
                      -DHEADERS=${viewer}/headers -DFONT=${font} -DWERROR=${TERRAMORPH_WERROR}
    BUILD_COMMAND ${environment} --unset=MAKEFLAGS ${CMAKE_COMMAND} --build . --parallel ${cores}
    BUILD_ALWAYS ON BUILD_BYPRODUCTS ${viewer}/viewer.js ${viewer}/viewer.wasm
    INSTALL_COMMAND "")
elseif(NOT viewer)
  message(STATUS "Building without Emscripten")
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/without_viewer.cmake)
endif()

set(parts page.html page.js input.js)
list(TRANSFORM parts PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
if(viewer)
  list(APPEND parts ${viewer}/viewer.js ${viewer}/viewer.wasm)
endif()
embed(embedded_page_file ${parts})
target_sources(jobs PRIVATE embedded_page_file.c)
if(TARGET page_viewer)
  add_dependencies(jobs page_viewer)
endif()
