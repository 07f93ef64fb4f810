# shellcheck shell=sh disable=SC2034
# The Debian packages that terramorph needs, and how to get them. For ./run and .ci/run.

BUILD_PACKAGES="gcc libc6-dev make cmake pkgconf libglfw3-dev python3-glad libcglm-dev libstb-dev
    libspng-dev zlib1g-dev libcjson-dev libgdal-dev libisal-dev libopenexr-dev
    fonts-open-sans libgl1 libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri"
TEST_PACKAGES="libcmocka-dev libx11-dev xvfb xdotool x11-xkb-utils gdal-bin imagemagick ffmpeg assimp-utils locales
    netcdf-bin openexr zip parallel jq"
CI_PACKAGES="git ninja-build clang clang-format clang-tidy libclang-rt-dev lld llvm shellcheck
    glslang-tools flake8 mypy python3-numpy dpkg-dev file desktop-file-utils chromium
    gcc-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64
    patch xz-utils bzip2 librsvg2-bin icoutils"
NEEDS="a C compiler, CMake, pkg-config, GLFW 3.3, glad 2, cglm, stb, libspng, zlib, cJSON, Open Sans or
DejaVu Sans, and an OpenGL 3.3 driver with EGL; and, for more formats, GDAL with ISA-L, and OpenEXR;
and, for web pages, Emscripten.
The tests need cmocka, Xvfb, xdotool, the GDAL programs, ImageMagick, assimp, ffmpeg,
ncgen, the OpenEXR programs, zip, GNU parallel and jq."

installed_any=
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo

# install_packages 'PACKAGE...' [APT-OPTION...]
install_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        return # not Debian: a failed build says what to install
    fi
    missing=
    for package in $1; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    shift
    echo "Installing:$missing" >&2
    # shellcheck disable=SC2086 # the list is meant to be split
    if ! { $as_root apt-get update -qq && $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" $missing; } </dev/null >/dev/null; then
        echo "Could not install them. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    installed_any=yes
}
