# shellcheck shell=bash
# Where scripts/install and an archive's install.sh put things, by the rules of GIMP, GEGL and XDG.
# shellcheck disable=SC2034 # The scripts that source this file use the names.

config_home=${XDG_CONFIG_HOME:-$HOME/.config}
data_home=${XDG_DATA_HOME:-$HOME/.local/share}

# Usage: gimp_profile VERSION   The settings folder of a GIMP such as 2.10 or 3.0.
gimp_profile() {
    local variable=GIMP${1%%.*}_DIRECTORY
    local chosen=${!variable:-}
    case $chosen in
    '') echo "$config_home/GIMP/$1" ;;
    /*) echo "$chosen" ;;
    *) echo "$HOME/$chosen" ;;
    esac
}

plugin_folder=plug-ins/tilenoise # in a profile
gegl_module=$data_home/gegl-0.4/plug-ins/tilenoise.so
command_file=$HOME/.local/bin/tilenoise
man_page=$HOME/.local/share/man/man1/tilenoise.1
first_texture=$data_home/tilenoise/first-texture.png
flatpak_home=$HOME/.var/app/org.gimp.GIMP
flatpak_gegl_module=$flatpak_home/data/gegl-0.4/plug-ins/tilenoise.so

# Removes all of that, from every GIMP of this user. Saved presets stay.
uninstall() {
    local path found=false
    for path in {"$(gimp_profile 2.10)","$(gimp_profile 3.0)"}/"$plugin_folder" \
        {"$config_home","$flatpak_home/config"}/GIMP/*/"$plugin_folder" \
        "$gegl_module" "$flatpak_gegl_module" "$command_file" "$man_page" "$first_texture"; do
        [[ -e $path ]] || continue
        rm -r -- "$path"
        echo "Removed $path"
        found=true
    done
    rmdir -- "$(dirname "$first_texture")" 2>/dev/null || true
    $found || echo "Tilenoise is not installed for this user."
}
