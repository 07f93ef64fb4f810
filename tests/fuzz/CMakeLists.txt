# libFuzzer targets, one per file. Without TERRAMORPH_FUZZ they are compiled but not linked.
file(GLOB targets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
if(NOT TERRAMORPH_FUZZ)
  add_library(fuzz_targets OBJECT ${targets})
  target_link_libraries(fuzz_targets PRIVATE test_support)
  return()
endif()

foreach(layer base platform formats options cli stb)
  target_compile_options(${layer} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
# Of these layers only the parsers, since the tests share them and the counters slow every loop.
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB parsers CONFIGURE_DEPENDS ${src}/render/shader_source.c ${src}/jobs/line.c ${src}/jobs/parcel/*.c)
set_property(SOURCE ${parsers} DIRECTORY ${src} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
foreach(source IN LISTS targets)
  string(REGEX REPLACE "(.*)\\.c" "fuzz.\\1" name ${source})
  add_executable(${name} ${source} $<TARGET_OBJECTS:keep_loaded>)
  target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700)
  target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name} PRIVATE cli warnings -fsanitize=fuzzer)
endforeach()

# GDAL and OpenEXR have fuzzers of their own.
set(optional ${PROJECT_SOURCE_DIR}/src/formats/optional)
foreach(name fuzz.file fuzz.text)
  target_sources(${name} PRIVATE ${optional}/without_gdal.c ${optional}/without_openexr.c)
endforeach()
