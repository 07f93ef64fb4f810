cmake_minimum_required(VERSION 3.20)
project(terramorph VERSION 2.0.0 LANGUAGES C
        DESCRIPTION "See, measure and export how a terrain changed")

option(TERRAMORPH_WERROR "Treat warnings as errors" OFF)
option(TERRAMORPH_MINIMAL "Leave out GDAL and OpenEXR even if they are installed" OFF)
option(TERRAMORPH_PAGES "Build the viewer for web pages, if Emscripten is installed" ON)
option(TERRAMORPH_FUZZ "Build the libFuzzer targets; needs clang and TERRAMORPH_SANITIZE" OFF)
set(TERRAMORPH_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# No fused multiply-add, so that results are the same on every processor. The other two let loops
# with square roots and comparisons vectorise, and change no value.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
if(TERRAMORPH_SANITIZE)
  add_compile_options(-fsanitize=${TERRAMORPH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TERRAMORPH_SANITIZE})
endif()

if(WIN32)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a) # not .dll.a: the program is to need no DLL
  add_link_options(LINKER:--stack,0x800000,--gc-sections) # as much stack as on Linux
endif()

# For our own code; not for generated or third-party code.
add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                       -Wstrict-prototypes -Wvla $<$<BOOL:${TERRAMORPH_WERROR}>:-Werror>)

add_subdirectory(src)

enable_testing()
add_subdirectory(tests)
