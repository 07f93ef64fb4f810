# The tests of the Windows build, which run under wine. .ci/windows sets the stage for them.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  return()
endif()
set(TERRAMORPH_NATIVE "" CACHE FILEPATH "The Linux program, whose outputs the Windows one must match")

# The shared support, but for its shell and its window, which are POSIX's.
file(GLOB support CONFIGURE_DEPENDS ../support/*.c support/*.c)
list(FILTER support EXCLUDE REGEX "[.][.]/support/(shell|window)[.]c")
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ../support support)
target_link_libraries(test_support PUBLIC cli glad PkgConfig::CMOCKA warnings INTERFACE resources
                      $<TARGET_OBJECTS:resources>)
target_compile_options(test_support PUBLIC "SHELL:-include posix.h")
target_compile_definitions(test_support PUBLIC _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}" NATIVE="${TERRAMORPH_NATIVE}")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# What a test's shell finds on its PATH.
file(GENERATE OUTPUT bin/terramorph
     CONTENT "#!/bin/sh\nexec wine '$<TARGET_FILE:terramorph-console>' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

add_executable(stand-in support/stand_in/stand_in.c)
target_link_libraries(stand-in PRIVATE resources warnings)

set(tests_folder ${PROJECT_SOURCE_DIR}/tests)
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${tests_folder} ../unit/*.c ../gl/*.c *.c)
list(REMOVE_ITEM tests gl/example.c) # the example is not in the zip
if(TERRAMORPH_MINIMAL)
  list(REMOVE_ITEM tests windows/gdal.c)
  add_library(gdal_test_for_lint OBJECT gdal.c)
  target_link_libraries(gdal_test_for_lint PRIVATE test_support)
else()
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/share ${CMAKE_CURRENT_BINARY_DIR}/share SYMBOLIC)
endif()
foreach(source IN LISTS tests)
  string(REGEX REPLACE "(.*)/(.*)\\.c" "\\1.\\2" name ${source})
  add_executable(${name} ${tests_folder}/${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} program stand-in)
  add_test(NAME ${name} COMMAND wine $<TARGET_FILE:${name}>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 400 ENVIRONMENT
    "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330")
endforeach()
# It takes the keyboard, and changes the screen's scale for every program.
set_tests_properties(windows.window PROPERTIES RUN_SERIAL ON)
