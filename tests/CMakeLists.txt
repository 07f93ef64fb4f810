if(WIN32)
  add_subdirectory(windows)
  return()
endif()

add_executable(generate-demo EXCLUDE_FROM_ALL ../assets/generate.c ../assets/land.c)
target_link_libraries(generate-demo PRIVATE m warnings)

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka was not found, so the tests are not built")
  return()
endif()
set_target_properties(generate-demo PROPERTIES EXCLUDE_FROM_ALL OFF)

# GNU ld reads all the libraries that GDAL needs, for each test again. gold takes a fifth of the time,
# but warns of the sanitizers' symbols.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=gold HAVE_GOLD)
if(HAVE_GOLD AND NOT TERRAMORPH_SANITIZE)
  add_link_options(-fuse-ld=gold)
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC support)
target_link_libraries(test_support PUBLIC cli glad PkgConfig::CMOCKA warnings)
target_compile_definitions(test_support PUBLIC _XOPEN_SOURCE=700
                           SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")

add_library(keep_loaded OBJECT EXCLUDE_FROM_ALL support/keep_loaded/dlclose.c)
if(TERRAMORPH_SANITIZE)
  target_compile_definitions(test_support PUBLIC SANITIZED)
  target_sources(terramorph PRIVATE $<TARGET_OBJECTS:keep_loaded>)
  target_sources(example PRIVATE $<TARGET_OBJECTS:keep_loaded>)
  target_sources(test_support INTERFACE $<TARGET_OBJECTS:keep_loaded>)
endif()

# One program per file, named as in unit.surface. Mesa is held to OpenGL 3.3 exactly.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*.c gl/*.c cli/*.c window/*.c)
find_package(X11)
if(NOT X11_FOUND)
  list(REMOVE_ITEM tests window/drop.c)
endif()
if(GDAL_FOUND AND EXR_FOUND AND NOT TERRAMORPH_MINIMAL)
  file(GLOB more CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} formats/*.c)
  list(APPEND tests ${more})
else()
  list(REMOVE_ITEM tests window/scenes.c) # drawings are read with GDAL
endif()
# Clang 14's sanitizers misread where glibc 2.25 and later keep a library's thread-local storage, and
# the leak check then crashes now and again. Left alone, that storage still counts as reachable.
set(environment MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
    ASAN_OPTIONS=quarantine_size_mb=16:intercept_tls_get_addr=0
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0
    TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/races.txt)
foreach(source IN LISTS tests)
  string(REGEX REPLACE "(.*)/(.*)\\.c" "\\1.\\2" name ${source})
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77 ENVIRONMENT
    "${environment}")
endforeach()
if(X11_FOUND)
  target_link_libraries(window.drop PRIVATE X11::X11)
endif()

# These once more, on the paths that a GPU takes.
foreach(name gl.look gl.landscape gl.wipe window.resting)
  add_test(NAME ${name}.as_gpu COMMAND ${name})
  set_tests_properties(${name}.as_gpu PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77 ENVIRONMENT
    "${environment};TERRAMORPH_RENDERER=gpu")
endforeach()

add_dependencies(gl.example example terramorph)

# Gives a property to the tests whose names match, and leaves those names in `matched`.
function(set_matching pattern property value)
  get_directory_property(names TESTS)
  list(FILTER names INCLUDE REGEX "^(${pattern})$")
  set_property(TEST ${names} APPEND PROPERTY ${property} ${value})
  set(matched ${names} PARENT_SCOPE)
endfunction()

# The longest start first, so that none is left to run alone at the end.
set_matching("window.(scenes|panel|soak|controls)|cli.extremes|formats.(manual|materials)" COST 60)

# Between them, these reach all the code that runs on several threads.
set_matching("unit.(alignment|change|detail|figures|mesh|pyramid|regions|skyline|zones)|\
gl.(driver|light|look|tiles)|window.(loading|reload|scenes)|\
formats.(folders|geotiff|packed_raw|reprojected|surveys|threads|tiles)" LABELS threaded)
add_custom_target(threaded-tests)
add_dependencies(threaded-tests terramorph ${matched})

# These keep their inputs, for the fuzzers to start from.
if(TERRAMORPH_FUZZ)
  set(seeding "unit.(dates|parcel|pictures|ramp|text)|formats.(files|netcdf)|cli.(basics|paths|scenes)")
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz/seeds)
  set_matching(${seeding} ENVIRONMENT TERRAMORPH_SEEDS=${PROJECT_BINARY_DIR}/fuzz/seeds)
  set_matching(${seeding} LABELS seeding)
endif()

add_subdirectory(fuzz)
