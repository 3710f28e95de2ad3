# shellcheck shell=bash
# The Debian packages that each job needs, and the way to get them.
# shellcheck disable=SC2034 # The scripts that source this file use the lists.

# Of "a|b", the first that apt has: Debian 13 has GIMP 3, and Debian 12 has GIMP 2.10.
install_packages=(
    gcc libc6-dev meson ninja-build pkgconf gettext gimp 'libgimp-3.0-dev|libgimp2.0-dev'
    libgegl-dev libpng-dev libtiff-dev libisal-dev libopenexr-dev libjson-glib-dev
    libjpeg-dev liblcms2-dev
)
fedora_packages=(
    gcc meson ninja-build pkgconf-pkg-config gettext gimp gimp-devel
    gegl04-devel libpng-devel libtiff-devel isa-l-devel openexr-devel json-glib-devel
    libjpeg-turbo-devel lcms2-devel
)
arch_packages=(base-devel meson gimp gegl libpng libtiff isa-l openexr json-glib libjpeg-turbo lcms2)

# What a build with -Dtests=true needs: the benchmark's peers, and the source of a locale.
test_build_packages=("${install_packages[@]}" ccache g++ libstb-dev libnoise-dev locales)

# What it takes to drive GIMP, and a desktop for the dialog.
desktop_packages=(
    gimp gegl imagemagick python3-pytest python3-pytest-xdist python3-numpy python3-pil time
    xvfb xauth openbox xdotool xclip x11-utils locales fonts-dejavu-core librsvg2-common
)

# What tests/gimp and tests/ui need, which run with each GIMP.
gimp_test_packages=(
    "${test_build_packages[@]}" "${desktop_packages[@]}"
    # The filters are compared with SciPy's.
    python3-scipy
    # Independent readers of the files that we write.
    openimageio-tools teem-apps libdevil-dev
    # Only GIMP 2.10 needs an engine for its themes.
    'libgimp-3.0-dev|gtk2-engines-pixbuf'
)

test_packages=("${gimp_test_packages[@]}" python3-openvdb git man-db)

# What the tests marked "ci" need besides.
slow_test_packages=(clang libclang-rt-14-dev gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)

lint_packages=(clang-format clang-tidy shellcheck mypy python3-matplotlib)

# What the tests marked "release" need besides.
release_test_packages=(
    blender chromium gcc-mingw-w64-x86-64-win32 wine wine64 appstream flatpak-builder
)

# What scripts/package needs, on Debian 12 and for Windows on Debian 13.
library_packages=(dpkg-dev debian-archive-keyring cmake make g++ nasm libimath-dev xz-utils)
windows_packages=(
    "${install_packages[@]}" "${library_packages[@]}" autoconf automake libtool libltdl-dev
    gcc-mingw-w64-ucrt64 g++-mingw-w64-ucrt64 clang-19 lld-19 llvm-19 nsis zip
)

# What it takes to build a GIMP for Windows, and to run it.
wine_packages=(
    "${windows_packages[@]}" "${desktop_packages[@]}" wine wine64
    gperf xsltproc libxml2-utils libmypaint-dev libappstream-glib-dev libarchive-dev
)

is_installed() {
    local names
    IFS='|' read -ra names <<<"$1"
    [[ $(dpkg-query --show --showformat ' ${db:Status-Status}' "${names[@]}" 2>/dev/null) == *' installed'* ]]
}

# Usage: get_packages NAME...   Says which are missing, then installs them.
get_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt, so no packages are installed for you."
        echo "Building Tilenoise should take these, though it has been run on neither system:"
        echo "  Fedora: sudo dnf install ${fedora_packages[*]}"
        echo "  Arch:   sudo pacman -S --needed ${arch_packages[*]}"
        echo "On Debian, this job takes: $*"
        return
    fi

    local name missing=()
    for name in "$@"; do
        is_installed "$name" || missing+=("$name")
    done
    ((${#missing[@]} > 0)) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if ((EUID == 0)); then
        echo "Installing missing packages: ${missing[*]}"
    elif command -v sudo >/dev/null; then
        echo "Installing missing packages with sudo, which may ask for your password: ${missing[*]}"
        apt=(sudo "${apt[@]}")
    else
        echo "Packages are missing, and there is no sudo. Run this as root, then try again:" >&2
        echo "  apt-get update && apt-get satisfy --no-install-recommends ${missing[*]@Q}" >&2
        return 1
    fi
    # One dead third-party source fails the update, yet need not stop the install.
    "${apt[@]}" update || true
    "${apt[@]}" satisfy --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# Usage: get_test_tools NAME...   Those Debian packages, Node.js, and the npm packages.
get_test_tools() {
    local packages=("$@")
    # Debian's npm conflicts with a Node.js from elsewhere, which serves as well.
    command -v npm >/dev/null || packages+=(nodejs npm ca-certificates)
    get_packages "${packages[@]}"

    if ! npm ls --prefix tests/export >/dev/null 2>&1; then
        echo "Installing the npm packages of tests/export/package.json"
        npm install --prefix tests/export --no-package-lock --ignore-scripts --no-audit --no-fund
    fi
}

# Usage: get_from_conda_forge PROGRAM VERSION   Into build-PROGRAM/bin, for one that Debian 12 lacks.
get_from_conda_forge() {
    command -v "$1" >/dev/null || [[ -x build-$1/bin/$1 ]] ||
        micromamba create --quiet --yes --prefix "$PWD/build-$1" --channel conda-forge "$1=$2"
}
