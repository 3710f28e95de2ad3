#!/bin/bash
# Usage: ./install.sh [--uninstall]
#
# Installs Tilenoise for this user, into the system's GIMP and into Flatpak's. It needs no sudo.
# Run a newer one to update. --uninstall removes Tilenoise. Your own presets always stay.
set -euo pipefail
cd "$(dirname "$0")"
source scripts/lib/places.sh

oldest=@OLDEST_GIMP@
major=${oldest%%.*}

fail() {
    printf '%s\n' "$@" "Nothing was installed." >&2
    exit 1
}

# Usage: run_gimp PROGRAM ARGUMENT...
run_gimp() {
    local command=("$1")
    [[ $1 != flatpak ]] || command+=(run org.gimp.GIMP)
    LC_ALL=C timeout 300 "${command[@]}" "${@:2}" </dev/null 2>/dev/null
}

# Usage: version_of PROGRAM   Such as 3.0. Even for this, GIMP 3.2 makes a folder in the home folder.
version_of() (
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    [[ $1 == flatpak ]] || export XDG_DATA_HOME=$scratch
    [[ $(run_gimp "$1" --version) =~ [0-9]+\.[0-9]+ ]] && echo "${BASH_REMATCH[0]}"
)

# Usage: profile_of PROGRAM VERSION   Flatpak's GIMP shares the usual folder, unless it has its own.
profile_of() {
    if [[ $1 != flatpak ]]; then
        gimp_profile "$2"
    elif [[ -d $flatpak_home/config/GIMP/$2 && ! -d $config_home/GIMP/$2 ]]; then
        echo "$flatpak_home/config/GIMP/$2"
    else
        echo "$config_home/GIMP/$2"
    fi
}

# Usage: plan SOURCE DESTINATION
declare -A planned=()
plan() {
    local folder=$2
    [[ ! -d $folder || -z $(find "$folder" -type d ! -writable) ]] || fail "Cannot replace $folder."
    until folder=$(dirname "$folder") && [[ -e $folder ]]; do :; done
    [[ -d $folder && -w $folder ]] || fail "Cannot write to the folder $folder."
    planned[$2]=$1
}

case $* in
'') ;;
--uninstall) uninstall && exit ;;
*) sed -n '2,/^[^#]/s/^# \{0,1\}//p' install.sh && [[ $* == --help ]] && exit || exit 2 ;;
esac
[[ $(uname -m) == x86_64 ]] || fail "This archive is for x86-64 processors. This one is $(uname -m)."

# The program of each GIMP that suits this archive, by "system VERSION" or "flatpak VERSION".
declare -A gimps=()
others=()
mapfile -t programs < <(compgen -c gimp | grep -Ex 'gimp(-[0-9]+\.[0-9]+)?' | sort -u)
# Asking Flatpak would make it set up its folders.
for folder in "$flatpak_home" {/var/lib,"$data_home"}/flatpak/app/org.gimp.GIMP; do
    [[ ! -d $folder ]] || { programs+=(flatpak) && break; }
done
for program in "${programs[@]}"; do
    # A Snap can read none of the folders that we install into.
    [[ $(command -v "$program") != /snap/* ]] || continue
    version=$(version_of "$program") || continue
    if [[ $version == "$major".* ]] && ((${version#*.} >= ${oldest#*.})); then
        gimps["$([[ $program == flatpak ]] && echo flatpak || echo system) $version"]=$program
    else
        others+=("$version")
    fi
done
if ((${#gimps[@]} == 0)); then
    ((${#others[@]} > 0)) ||
        fail "No GIMP was found, on PATH or in Flatpak. GIMP from Snap or an AppImage is not supported."
    fail "This archive is for GIMP $oldest or a later $major.x, and you have GIMP ${others[0]}." \
        "The archive named gimp2 is for GIMP 2.10, and the one named gimp3 is for GIMP 3."
fi

for key in "${!gimps[@]}"; do
    if [[ $key == system* ]]; then
        missing=$(LC_ALL=C ldd -r "$plugin_folder/tilenoise" 2>&1 | grep -E 'not found|undefined' || true)
        [[ -z $missing ]] || fail "This system's libraries are too old for this archive:" "$missing" \
            "Tilenoise can be built for them from its source."
        plan gegl/tilenoise.so "$gegl_module"
    else
        plan gegl/tilenoise.so "$flatpak_gegl_module"
    fi
    plan "$plugin_folder" "$(profile_of "${gimps[$key]}" "${key#* }")/$plugin_folder"
done
# With GIMP in Flatpak, the system itself may lack the command's libraries.
if command/tilenoise --version >/dev/null 2>&1; then
    plan command/tilenoise "$command_file"
    plan command/tilenoise.1 "$man_page"
else
    echo "The tilenoise command is left out: it needs a newer GLib, or json-glib, on this system."
fi

# GIMP fills a new profile, and takes over an older one's settings, only if the folder is absent.
for key in "${!gimps[@]}"; do
    profile=$(profile_of "${gimps[$key]}" "${key#* }")
    [[ ! -d $profile ]] || continue
    echo "Starting GIMP ${key#* } once, to set up its profile"
    ending=(--quit)
    ((major > 2)) || ending=(--batch '(gimp-quit 0)')
    run_gimp "${gimps[$key]}" --new-instance --no-interface --no-data --no-fonts "${ending[@]}" >/dev/null || true
    [[ -d $profile ]] || fail "Start GIMP ${key#* } once, close it, and run this again."
done

# The old version stays until all of the new one is copied, in case the disk is full.
trap 'for path in "${!planned[@]}"; do rm -rf -- "$path.new"; done' EXIT
for path in "${!planned[@]}"; do
    { mkdir -p -- "${path%/*}" && cp -RT -- "${planned[$path]}" "$path.new"; } || fail "Cannot write $path."
done
for path in "${!planned[@]}"; do
    rm -rf -- "$path"
    mv -- "$path.new" "$path"
    echo "Installed $path"
done
echo "Start GIMP, or restart it, and choose Filters > Render > Noise > Tileable Noise."
