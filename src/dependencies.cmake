# Finds the libraries, and generates the GL loaders and the embedded files.

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET glfw3>=3.3)
pkg_check_modules(CGLM REQUIRED cglm)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_program(GLAD_PROGRAM glad REQUIRED)
find_file(TERRAMORPH_FONT NAMES OpenSans-Regular.ttf DejaVuSans.ttf Arial.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts /System/Library/Fonts/Supplemental
          PATH_SUFFIXES truetype/open-sans open-sans truetype/dejavu dejavu-sans-fonts dejavu TTF
          DOC "The TrueType font to build in" REQUIRED)

if(TERRAMORPH_MINIMAL)
  set(GDAL_FOUND OFF)
  set(EXR_FOUND OFF)
else()
  pkg_check_modules(GDAL gdal>=3.3 libisal) # ISA-L compresses the GeoTIFFs that are written
  pkg_check_modules(EXR OpenEXR>=3.1)
endif()

add_library(stb STATIC formats/stb.c)
target_include_directories(stb SYSTEM PUBLIC ${STB_INCLUDE_DIR})
# Its JPEG writer shifts signed integers, harmlessly.
target_compile_options(stb PRIVATE -w -fno-sanitize=undefined)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(egl_extensions EGL_EXT_platform_base EGL_EXT_platform_device EGL_EXT_device_base
                   EGL_EXT_device_enumeration EGL_EXT_device_query EGL_MESA_platform_surfaceless)
list(JOIN egl_extensions "," egl_extensions)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/src/egl.c
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --out-path ${glad} --api gl:core=3.3
          --extensions GL_EXT_texture_filter_anisotropic c
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --out-path ${glad} --api egl=1.5
          --extensions ${egl_extensions} c --loader
  COMMENT "Generating the OpenGL and EGL loaders" VERBATIM)
add_library(glad STATIC ${glad}/src/gl.c ${glad}/src/egl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad}/include)
target_compile_definitions(glad PUBLIC EGL_NO_X11)
target_link_libraries(glad PRIVATE ${CMAKE_DL_LIBS})

include(embed.cmake)
set(font ${CMAKE_CURRENT_BINARY_DIR}/font.ttf)
configure_file(${TERRAMORPH_FONT} ${font} COPYONLY)
file(GLOB embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*.bmp ${PROJECT_SOURCE_DIR}/shaders/*)
embed(embedded_file ${embedded} ${font})
