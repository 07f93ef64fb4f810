# shellcheck shell=sh disable=SC2154
# The Windows build, for ./run and .ci/windows. They set $root, and read .ci/packages.sh first.

WINDOWS_PACKAGES="gcc-mingw-w64-x86-64-posix libz-mingw-w64-dev cmake ninja-build make patch xz-utils
    bzip2 pkgconf dpkg-dev python3-glad libcglm-dev libstb-dev fonts-open-sans librsvg2-bin icoutils"
WINDOWS_LIBRARIES="glfw3 cjson libspng"
# What GDAL and OpenEXR add. Programs of the host make SQLite's source and PROJ's database.
WINDOWS_FULL_PACKAGES="g++-mingw-w64-x86-64-posix gcc libc6-dev tcl sqlite3 nasm"
WINDOWS_FULL_LIBRARIES="gdal libisal openexr"

# cglm is only headers, so the host's serve. They get a prefix in which the host's others are not.
borrow_cglm() {
    mkdir -p "$1/include" "$1/lib/pkgconfig"
    ln -sfn /usr/include/cglm "$1/include/cglm"
    printf '%s\n' "Name: cglm" "Description: cglm" "Version: $(pkgconf --modversion cglm)" \
        "Cflags: -I\"$1/include\"" >"$1/lib/pkgconfig/cglm.pc"
}

# windows_configure FOLDER "LIBRARY..." CMAKE-OPTION...
windows_configure() {
    folder=$1
    # shellcheck disable=SC2086 # the list is meant to be split
    prefixes=$("$root/src/packaging/windows/libraries" $2)
    shift 2
    borrow_cglm "$folder/cglm"
    cmake -S "$root" -B "$folder" -G Ninja \
        --toolchain "$root/src/packaging/windows/toolchain.cmake" \
        -DCMAKE_PREFIX_PATH="$prefixes;$folder/cglm" -DSTB_INCLUDE_DIR=/usr/include/stb \
        -DTERRAMORPH_FONT=/usr/share/fonts/truetype/open-sans/OpenSans-Regular.ttf "$@" >/dev/null
}

# windows_zip [--minimal] CMAKE-OPTION...
windows_zip() {
    if [ "${1-}" = --minimal ]; then
        shift
        install_packages "emscripten $WINDOWS_PACKAGES"
        windows_configure "$root/build-windows-minimal" "$WINDOWS_LIBRARIES" \
            -DTERRAMORPH_MINIMAL=ON "$@"
    else
        install_packages "emscripten $WINDOWS_PACKAGES $WINDOWS_FULL_PACKAGES"
        windows_configure "$root/build-windows" "$WINDOWS_LIBRARIES $WINDOWS_FULL_LIBRARIES" "$@"
    fi
    echo "Building terramorph for Windows..." >&2
    cmake --build "$folder" --target program -- --quiet >&2
    rm -f "$folder"/terramorph-*.zip
    (cd "$folder" && cpack >/dev/null)
    ls "$folder"/terramorph-*.zip
}
