# shellcheck shell=bash
# The cross-compiler for 64-bit Windows. Like GIMP's own builds, it is clang with the Universal C
# Runtime. Sourced after packaging/steps.sh.
# shellcheck disable=SC2154

triplet=x86_64-w64-mingw32ucrt
export CC="clang-19 --target=$triplet" CXX="clang++-19 --target=$triplet" LDFLAGS=-fuse-ld=lld
export AR=$triplet-ar RANLIB=$triplet-ranlib RC=$triplet-windres
export CMAKE_TOOLCHAIN_FILE=$PWD/packaging/windows/toolchain.cmake
cross_file=$PWD/packaging/windows/cross.ini

# Usage: meson_setup [OPTION...]
meson_setup() {
    local again=()
    [[ ! -e ../build/build.ninja ]] || again=(--reconfigure)
    # In a cross build, meson would take CC for the compiler of this machine's programs.
    env -u CC -u CXX -u AR -u CFLAGS -u LDFLAGS meson setup ../build "${again[@]}" \
        --cross-file "$cross_file" --prefix "$prefix" --libdir lib --buildtype plain \
        --wrap-mode nodownload --auto-features disabled --warnlevel 0 \
        -D{c,cpp}_args="$CFLAGS -I$cache/windows/include" \
        -D{c,cpp}_link_args="-L$cache/windows/lib" "$@"
}

meson_install() {
    meson_setup "$@"
    ninja -C ../build -j "$jobs"
    meson install -C ../build --no-rebuild --quiet
}
