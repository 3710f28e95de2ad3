project(
  'tilenoise',
  'c',
  version: '1.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
root_include = include_directories('.')

add_project_arguments(
  '-DTN_VERSION="@0@"'.format(meson.project_version()),
  '-DGETTEXT_PACKAGE="tilenoise"',
  # A fused multiply-add rounds differently, and pixels must be the same on every CPU.
  '-ffp-contract=off',
  '-Wshadow',
  '-Wmissing-prototypes',
  language: 'c',
)

subdir('core/noise')
if get_option('noise_only')
  subdir('tests/portability')
  subdir_done()
endif

glib_dep = dependency('gio-2.0', include_type: 'system')

subdir('core/recipe')
subdir('core/bake')
subdir('cli')

if get_option('gimp')
  gimp_dep = dependency('gimpui-2.0', version: '>= 2.10', include_type: 'system')
  gegl_dep = dependency('gegl-0.4', include_type: 'system')
  plugin_dir = 'lib/gimp/2.0/plug-ins/tilenoise'
  subdir('ui')
  subdir('plugin')
  subdir('po')
endif

if get_option('tests')
  subdir('tests')
endif
