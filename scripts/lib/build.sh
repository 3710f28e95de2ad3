# shellcheck shell=bash

# Usage: build_in FOLDER [MESON_OPTION...]   A folder that is set up already keeps its options.
build_in() {
    local folder=$1 log
    shift
    echo "Building in $folder"
    if [[ ! -f $folder/build.ninja ]] && ! log=$(meson setup "$folder" "$@" 2>&1); then
        echo "$log" >&2
        return 1
    fi
    ninja -C "$folder" --quiet -j "$(nproc)"
}

# Usage: strict_build_in FOLDER [MESON_OPTION...]   With these options, and warnings as errors.
strict_build_in() {
    [[ ! -f $1/build.ninja ]] || meson configure "$@" -Dwerror=true >/dev/null
    build_in "$@" -Dwerror=true
}

# Usage: debian_root RELEASE   Where scripts/in-debian keeps that system.
debian_root() {
    local variable=TILENOISE_DEBIAN_${1^^}
    realpath -m "${!variable:-${XDG_CACHE_HOME:-$HOME/.cache}/tilenoise/debian-$1}"
}
