# shellcheck shell=bash disable=SC2034,SC2154
# How each library is cross-built, for ./libraries. A recipe is named after a Debian source package.
# It runs in the unpacked source, and installs a static library into $prefix.

declare -A NEEDS_OF=([proj]=sqlite3 [gdal]="sqlite3 proj openjpeg2" [openexr]=imath)

# On a laptop with two GPUs it asks for the faster.
recipe_glfw3() {
    with_cmake -DGLFW_BUILD_{EXAMPLES,TESTS,DOCS}=OFF -DGLFW_USE_HYBRID_HPG=ON
}

recipe_cjson() {
    with_cmake -DENABLE_{CJSON_TEST,CUSTOM_COMPILER_FLAGS}=OFF -DCMAKE_C_FLAGS=-DCJSON_HIDE_SYMBOLS
}

recipe_cmocka() {
    with_cmake -DWITH_EXAMPLES=OFF -DWITH_STATIC_LIB=ON
    describe cmocka "" -lcmocka-static
}

recipe_libspng() {
    "$TARGET-gcc-posix" -O2 -DSPNG_STATIC -c spng/spng.c
    "$TARGET-ar" rcs libspng.a spng.o
    install -D -t "$prefix/lib" libspng.a
    install -D -t "$prefix/include" spng/spng.h
    describe spng -DSPNG_STATIC "-lspng -lz"
}

recipe_libisal() {
    make -f Makefile.unx -j "$jobs" arch=mingw units="crc igzip" AS=nasm DEBUG= DEBUG_nasm= \
        CC="$TARGET-gcc-posix" lib
    install -D bin/isa-l.a "$prefix/lib/libisal.a"
    install -D -t "$prefix/include/isa-l" include/{igzip_lib,types}.h
    describe libisal "" -lisal
}

# PROJ's database and GeoPackage need it.
recipe_sqlite3() {
    ./configure --disable-tcl
    make sqlite3.c
    "$TARGET-gcc-posix" -O1 -DSQLITE_ENABLE_{RTREE,COLUMN_METADATA} -c sqlite3.c
    "$TARGET-ar" rcs libsqlite3.a sqlite3.o
    install -D -t "$prefix/lib" libsqlite3.a
    install -D -t "$prefix/include" sqlite3.h sqlite3ext.h
    describe sqlite3 "" -lsqlite3
}

recipe_openjpeg2() {
    with_cmake -DBUILD_CODEC=OFF -DBUILD_PKGCONFIG_FILES=ON
}

recipe_proj() {
    with_cmake -DENABLE_{TIFF,CURL}=OFF -DBUILD_APPS=OFF -DNLOHMANN_JSON_ORIGIN=internal
}

# The drivers are those of formats/gdal/setup.c that need no further library. AIGrid needs AVC.
recipe_gdal() {
    with_cmake -DBUILD_{APPS,PYTHON_BINDINGS,JAVA_BINDINGS,CSHARP_BINDINGS}=OFF -DENABLE_GNM=OFF \
        -DGDAL_USE_EXTERNAL_LIBS=OFF -DGDAL_USE_{ZLIB,SQLITE3,OPENJPEG}=ON \
        -DZLIB_USE_STATIC_LIBS=ON -DGDAL_USE_JPEG12_INTERNAL=OFF \
        -DACCEPT_MISSING_SQLITE3_MUTEX_ALLOC=ON -DCMAKE_CXX_FLAGS=-DOPJ_STATIC \
        -D{GDAL,OGR}_BUILD_OPTIONAL_DRIVERS=OFF \
        -DGDAL_ENABLE_DRIVER_{AIGRID,AAIGRID,DTED,PNG,JPEG,JP2OPENJPEG,GSG,PDS,SRTMHGT}=ON \
        -DGDAL_ENABLE_DRIVER_{TERRAGEN,RAW,USGSDEM,SAGA,XYZ}=ON \
        -DOGR_ENABLE_DRIVER_{AVC,SQLITE,GPKG}=ON
    describe gdal "" "-lgdal -lz -lws2_32 -lpsapi -lwbemuuid -lole32 -loleaut32 -lstdc++" \
        "proj sqlite3 libopenjp2"
}

recipe_imath() {
    with_cmake -DIMATH_INSTALL_PKG_CONFIG=ON
}

# Only its C library, OpenEXRCore, which is a tenth of the whole.
recipe_openexr() {
    configure -DOPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES}=OFF -DZLIB_USE_STATIC_LIBS=ON
    cmake --build .build --parallel "$jobs" --target OpenEXRCore
    install -D .build/src/lib/OpenEXRCore/libOpenEXRCore*.a "$prefix/lib/libOpenEXRCore.a"
    install -D -t "$prefix/include" src/lib/OpenEXRCore/openexr*.h .build/cmake/*.h
    describe OpenEXR "" "-lOpenEXRCore -lz" Imath
}
