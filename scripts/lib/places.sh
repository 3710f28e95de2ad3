# shellcheck shell=bash
# Where scripts/install puts things, by the rules of GIMP, GEGL and XDG.
# shellcheck disable=SC2034 # The scripts that source this file use the names.

case ${GIMP2_DIRECTORY:-} in
'') gimp_profile=${XDG_CONFIG_HOME:-$HOME/.config}/GIMP/2.10 ;;
/*) gimp_profile=$GIMP2_DIRECTORY ;;
*) gimp_profile=$HOME/$GIMP2_DIRECTORY ;;
esac
data_home=${XDG_DATA_HOME:-$HOME/.local/share}

plugin_folder=$gimp_profile/plug-ins/tilenoise
gegl_module=$data_home/gegl-0.4/plug-ins/tilenoise.so
command_file=$HOME/.local/bin/tilenoise
man_page=$HOME/.local/share/man/man1/tilenoise.1
first_texture=$data_home/tilenoise/first-texture.png
