# Beside the plug-in, so that they work wherever it is installed.
import('i18n').gettext(
  meson.project_name(),
  preset: 'glib',
  args: ['--add-location=file', '--add-comments=Translators:', '--copyright-holder=the Tilenoise authors'],
  install_dir: plugin_dir / 'locale',
)
