# The viewer as WebAssembly. It is a project of its own, since it takes another compiler; page.cmake
# runs it, and gives it the headers of stb, cglm and GLFW, and the font.
cmake_minimum_required(VERSION 3.20)
project(viewer LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

get_filename_component(src .. ABSOLUTE)
set(patterns base/* platform/* platform/posix/* platform/web/* terrain/* measure/* pyramid/* scene/* ui/*
    render/* render/light/* render/lod/* render/look/* render/passes/* options/* viewer/* viewer/overlay/*
    jobs/parcel/* web/*
    # Of these folders, only what the rest calls.
    formats/extremes formats/georef formats/inflate formats/jpeg formats/markers formats/outlines
    formats/picture formats/source formats/source_read formats/stb formats/store formats/text/ramp
    formats/optional/without_gdal ui/figures/axis render/context/window jobs/findings jobs/line
    jobs/opening jobs/project jobs/export/bake jobs/export/engines jobs/export/field jobs/export/godot
    jobs/export/sampling jobs/export/unity jobs/export/unreal)
list(TRANSFORM patterns REPLACE "(.+)" "${src}/\\1.c")
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
list(REMOVE_ITEM sources ${src}/platform/posix/dialog.c)

file(GLOB shaders CONFIGURE_DEPENDS ${src}/../shaders/*)
include(${src}/embed.cmake)
embed(embedded_file ${shaders} ${FONT})

add_executable(viewer ${sources} embedded_file.c)
set_target_properties(viewer PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_include_directories(viewer PRIVATE ${src} ${src}/.. ${src}/platform/web)
target_include_directories(viewer SYSTEM PRIVATE ${HEADERS} ${HEADERS}/stb)
target_compile_options(viewer PRIVATE -O2 -ffp-contract=off -fno-math-errno
                       -Wall -Wconversion -Wshadow $<$<BOOL:${WERROR}>:-Werror>)
set_source_files_properties(${src}/platform/web/glfw.c PROPERTIES COMPILE_OPTIONS -std=gnu11) # EM_ASM
set_source_files_properties(${src}/formats/stb.c PROPERTIES COMPILE_OPTIONS -w)
target_link_options(viewer PRIVATE -O2 --no-entry -sENVIRONMENT=web -sMODULARIZE
                    -sEXPORT_NAME=createViewer -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB -sFILESYSTEM=0 -sEXPORTED_FUNCTIONS=_malloc
                    -sEXPORTED_RUNTIME_METHODS=ccall,UTF8ToString)
