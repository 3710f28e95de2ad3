# shellcheck shell=bash
# Builds libraries from Debian 13's source packages, in steps that are cached and can be resumed.
# The script that sources this file sets $prefix, and has a function build_NAME for each step.
# shellcheck disable=SC2154

cache=${XDG_CACHE_HOME:-$HOME/.cache}/tilenoise
sources=$cache/sources
jobs=$(nproc)
versions_so_far=

# Lists of our own leave the system's apt as it is.
apt_sources() {
    local tool=$1
    shift
    (cd "$sources" && "$tool" -qq -o Dir::Etc::SourceList="$sources/sources.list" \
        -o Dir::Etc::SourceParts=/nonexistent -o Dir::State::Lists="$sources/lists" \
        -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o APT::Sandbox::User="$(id -un)" "$@")
}

update_source_lists() {
    mkdir -p "$sources/lists/partial"
    printf 'deb-src [signed-by=%s] http://deb.debian.org/%s main\n' \
        /usr/share/keyrings/debian-archive-keyring.gpg 'debian-security trixie-security' \
        /usr/share/keyrings/debian-archive-keyring.gpg 'debian trixie' >"$sources/sources.list"
    apt_sources apt-get update --error-on=any
    apt_sources apt-get indextargets --format "\$(FILENAME)" | xargs /usr/lib/apt/apt-helper cat-file |
        awk '/^Package:/ { name = $2 } /^Version:/ { print name, $2 }' >"$sources/versions"
}

newest_version() {
    local name version newest=0
    while read -r name version; do
        if dpkg --compare-versions "$version" gt "$newest"; then newest=$version; fi
    done < <(awk -v name="$1" '$1 == name' "$sources/versions")
    echo "$newest"
}

# Usage: unpack_patched PACKAGE VERSION FOLDER   With Debian's patches, as all that we ship must be.
unpack_patched() {
    apt_sources apt-get source --only-source --download-only "$1=$2"
    dpkg-source --no-copy --extract "$sources/$1_${2#*:}.dsc" "$3"
}

# Usage: unpack_upstream PACKAGE VERSION FOLDER   As its authors released it.
unpack_upstream() {
    local version=${2#*:}
    apt_sources apt-get source --only-source --download-only --tar-only "$1=$2"
    mkdir "$3"
    tar --extract --file "$sources/$1_${version%-*}".orig.tar.*[z2] --strip-components 1 -C "$3"
}

# Usage: step NAME [patched|upstream PACKAGE]
# Runs build_NAME in the package's source, with $version set, unless that was done. A new version
# of a package starts it afresh, and every later step too, since those may have linked it in.
step() {
    local name=$1 kind=${2:-} package=${3:-} version='' work=$prefix/work/$1 recipe status
    [[ -z $package ]] || version=$(newest_version "$package")
    versions_so_far+="$package $version "
    recipe=$versions_so_far$(declare -f "build_$name")
    [[ ! -e $work/done || $(<"$work/done") != "$recipe" ]] || return 0

    echo "Building $name $version in $work"
    if [[ ! -e $work/unpacked || $(<"$work/unpacked") != "$versions_so_far" ]]; then
        rm -rf "$work"
    fi
    mkdir -p "$work/build" "$prefix"/{bin,include,lib/pkgconfig}
    # set -e does not act inside a command that is tested.
    set +e
    (
        set -ex
        if [[ ! -e $work/unpacked ]]; then
            if [[ -n $kind ]]; then "unpack_$kind" "$package" "$version" "$work/source"; fi
            echo "$versions_so_far" >"$work/unpacked"
        fi
        mkdir -p "$work/source"
        cd "$work/source"
        "build_$name"
    ) >"$work/log" 2>&1
    status=$?
    set -e
    if ((status != 0)); then
        tail -n 30 "$work/log" >&2
        echo "Building $name failed: see $work/log" >&2
        return 1
    fi
    echo "$recipe" >"$work/done"
}

# Usage: describe NAME LIBRARIES [COMPILER_FLAGS [REQUIRED_NAMES]]   Writes a file for pkg-config.
describe() {
    local number=${version#*:} flags=${3:-}
    cat >"$prefix/lib/pkgconfig/$1.pc" <<END
prefix=\${pcfiledir}/../..
Name: $1
Description: $1
Version: ${number%%[!0-9.]*}
Requires: ${4:-}
Libs: -L\${prefix}/lib $2
Cflags: -I\${prefix}/include ${flags//$prefix/\$\{prefix\}}
END
}

# Usage: edit FILE SED_ARGUMENT...   Starts from the file as it came, so a step can be run again.
edit() {
    local file=$1
    shift
    [[ -e $file.unedited ]] || cp "$file" "$file.unedited"
    sed -E "$@" "$file.unedited" >"$file.edited"
    if cmp --quiet "$file.unedited" "$file.edited"; then
        echo "The edit no longer fits $file" >&2
        return 1
    fi
    cmp --quiet "$file.edited" "$file" || cp "$file.edited" "$file"
}

# Usage: static_library NAME FLAGS FILE...   For those whose own build cannot make one for Windows.
static_library() {
    local name=$1 flags=$2
    shift 2
    printf '%s\n' "$@" | xargs -P "$jobs" -I {} sh -c \
        "$CC $CFLAGS -I'$prefix/include' $flags -c {} -o ../build/\$(echo {} | tr ./ __).o"
    rm -f "$prefix/lib/lib$name.a"
    "$AR" rcs "$prefix/lib/lib$name.a" ../build/*.o
}

# Usage: cmake_setup [OPTION...]   For a static library.
cmake_setup() {
    cmake -S . -B ../build -G Ninja --install-prefix "$prefix" -DCMAKE_PREFIX_PATH="$prefix" \
        -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF \
        -DBUILD_TESTING=OFF -DFETCHCONTENT_FULLY_DISCONNECTED=ON \
        -DCMAKE_C_FLAGS="$CFLAGS -ffile-prefix-map=$PWD/=" "$@"
}

cmake_install() {
    cmake_setup "$@"
    ninja -C ../build -j "$jobs" install
}
