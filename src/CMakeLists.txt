include(dependencies.cmake)

# Each folder is a library that may use those below it and no others. Third-party libraries are
# linked privately, so only the layer that needs one gets its include path and definitions.
function(add_layer name)
  cmake_parse_arguments(LAYER "" "EXCEPT" "USES;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.c)
  if(LAYER_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${LAYER_EXCEPT})
  endif()
  add_library(${name} STATIC ${sources})
  # The layer's headers are reached through a folder that holds only them, so that an #include
  # pointing the wrong way does not compile.
  set(include_root ${CMAKE_CURRENT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${include_root}/${name} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${include_root})
  target_link_libraries(${name} PUBLIC ${LAYER_USES} PRIVATE warnings ${LAYER_PRIVATE})
endfunction()

add_layer(base USES m)
# platform/ has a folder for each kind of system, beside the files that all of them share.
if(WIN32)
  set(other_systems "/posix/|/web/")
else()
  set(other_systems "/windows/|/web/")
endif()
add_layer(platform USES base Threads::Threads EXCEPT ${other_systems})
add_layer(formats USES platform PRIVATE stb PkgConfig::SPNG PkgConfig::CJSON ZLIB::ZLIB
          EXCEPT "/gdal/|/optional/|/stb[.]c")
add_layer(terrain USES formats)
add_layer(measure USES terrain)
add_layer(pyramid USES terrain)
add_layer(scene USES pyramid)
add_layer(mesh USES scene)
add_layer(ui USES scene measure PRIVATE stb)
add_layer(render USES ui PRIVATE glad PkgConfig::GLFW)
add_layer(jobs USES render mesh)
add_layer(options USES jobs)
add_layer(viewer USES options PRIVATE PkgConfig::GLFW)
add_layer(cli USES viewer)

# Builds `sources` into formats/ if the library was found, and else a file that says it is missing.
function(add_optional name found sources include_dirs libraries)
  if(found)
    file(GLOB sources CONFIGURE_DEPENDS ${sources})
    target_sources(formats PRIVATE ${sources})
    list(TRANSFORM include_dirs PREPEND -isystem)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${include_dirs}")
    target_link_libraries(formats PRIVATE ${libraries})
  else()
    message(STATUS "Building without ${name}")
    string(TOLOWER ${name} name)
    target_sources(formats PRIVATE formats/optional/without_${name}.c)
  endif()
endfunction()

add_optional(GDAL "${GDAL_FOUND}" formats/gdal/*.c "${GDAL_INCLUDE_DIRS}" "${GDAL_LINK_LIBRARIES}")
list(FILTER EXR_LINK_LIBRARIES INCLUDE REGEX OpenEXRCore)
add_optional(OpenEXR "${EXR_FOUND}" formats/optional/exr*.c "${EXR_INCLUDE_DIRS}" "${EXR_LINK_LIBRARIES}")

target_sources(base PRIVATE embedded_file.c)
include(web/page.cmake)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/shaders ${CMAKE_CURRENT_BINARY_DIR}/include/pyramid/shaders SYMBOLIC)
target_include_directories(scene SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS})
target_compile_definitions(cli PUBLIC TERRAMORPH_VERSION="${PROJECT_VERSION}")

add_executable(terramorph main.c)
target_link_libraries(terramorph PRIVATE cli warnings)

# It uses none of the layers, and reads its maps and surface.glsl from the source tree.
add_executable(example example/example.c)
target_include_directories(example SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS} ${STB_INCLUDE_DIR})
target_compile_definitions(example PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(example PRIVATE glad PkgConfig::GLFW m warnings)

add_subdirectory(packaging)
