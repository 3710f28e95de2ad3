/* As much of gexiv2 as GIMP needs to start. Its images then have no metadata. */
#include <gexiv2/gexiv2.h>

GType gexiv2_metadata_get_type(void)
{
    GType type = g_type_from_name("GExiv2Metadata");
    return type ? type
                : g_type_register_static_simple(G_TYPE_OBJECT, "GExiv2Metadata",
                                                sizeof(GExiv2MetadataClass), NULL,
                                                sizeof(GExiv2Metadata), NULL, 0);
}

gint gexiv2_get_version(void)
{
    return GEXIV2_MAJOR_VERSION * 10000 + GEXIV2_MINOR_VERSION * 100 + GEXIV2_MICRO_VERSION;
}

gboolean gexiv2_initialize(void)
{
    return TRUE;
}

gboolean gexiv2_metadata_try_register_xmp_namespace(const gchar *name G_GNUC_UNUSED,
                                                    const gchar *prefix G_GNUC_UNUSED,
                                                    GError **error G_GNUC_UNUSED)
{
    return TRUE;
}
