#include "core/export/engines/gltf.h"

#include "core/export/formats/format.h"

#include <json-glib/json-glib.h>
#include <string.h>

/* A square 2 wide on the ground. The top of the picture lies along -Z,
 * away from the viewer, and that is where the tangent frame has green point. */
static const float vertices[4][12] = {
    /* position, normal, tangent, UV */
    {-1, 0, -1, 0, 1, 0, 1, 0, 0, 1, 0, 0},
    {-1, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0, 1},
    {1, 0, -1, 0, 1, 0, 1, 0, 0, 1, 1, 0},
    {1, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1},
};
static const guint32 triangles[] = {0, 1, 2, 2, 1, 3};

/* All that is the same in every scene. 5126 is float, 5125 a whole number of 32 bits, 34962 and
 * 34963 are buffers of vertices and of indices, and the sampler repeats and filters smoothly. */
static const char skeleton[] =
    "{'asset': {'version': '2.0', 'generator': '" TN_WRITER_NAME "'},"
    " 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
    " 'meshes': [{'primitives': [{'indices': 4, 'material': 0, 'attributes':"
    "   {'POSITION': 0, 'NORMAL': 1, 'TANGENT': 2, 'TEXCOORD_0': 3}}]}],"
    " 'materials': [{'pbrMetallicRoughness':"
    "   {'baseColorTexture': {'index': 0}, 'metallicRoughnessTexture': {'index': 2}},"
    "   'normalTexture': {'index': 1}, 'occlusionTexture': {'index': 2}}],"
    " 'textures': [], 'images': [],"
    " 'samplers': [{'magFilter': 9729, 'minFilter': 9987, 'wrapS': 10497, 'wrapT': 10497}],"
    " 'accessors': ["
    "   {'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3',"
    "    'min': [-1, 0, -1], 'max': [1, 0, 1]},"
    "   {'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3', 'byteOffset': 12},"
    "   {'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC4', 'byteOffset': 24},"
    "   {'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC2', 'byteOffset': 40},"
    "   {'bufferView': 1, 'componentType': 5125, 'count': 6, 'type': 'SCALAR'}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 192, 'byteStride': 48, 'target': 34962},"
    "   {'buffer': 0, 'byteOffset': 192, 'byteLength': 24, 'target': 34963}],"
    " 'buffers': [{'byteLength': 216}]}";

/* In the constants here, ' stands for ". */
static JsonNode *parse(const char *constant)
{
    g_autofree char *text = g_strdelimit(g_strdup(constant), "'", '"');
    return json_from_string(text, NULL);
}

static JsonObject *first_of(JsonObject *root, const char *list)
{
    return json_array_get_object_element(json_object_get_array_member(root, list), 0);
}

static JsonObject *add_to(JsonObject *root, const char *list)
{
    JsonObject *object = json_object_new();
    json_array_add_object_element(json_object_get_array_member(root, list), object);
    return object;
}

static void add_texture(JsonObject *root, const TnTextureSet *set, TnTextureSlot slot)
{
    const char *path = tn_texture_set_relative_path(set, tn_texture_set_find(set, slot));
    g_autofree char *uri = g_uri_escape_string(path, "/", FALSE);
    guint index = json_array_get_length(json_object_get_array_member(root, "images"));
    json_object_set_string_member(add_to(root, "images"), "uri", uri);
    JsonObject *texture = add_to(root, "textures");
    json_object_set_int_member(texture, "source", index);
    json_object_set_int_member(texture, "sampler", 0);
}

/* The plane takes the picture's shape, so that its pixels are square. */
static void add_plane(JsonObject *root, double aspect)
{
    float shaped[4][12];
    memcpy(shaped, vertices, sizeof shaped);
    for (int i = 0; i < 4; i++)
        shaped[i][2] *= (float)aspect;
    JsonObject *positions = first_of(root, "accessors");
    json_node_set_double(json_array_get_element(json_object_get_array_member(positions, "min"), 2),
                         shaped[0][2]);
    json_node_set_double(json_array_get_element(json_object_get_array_member(positions, "max"), 2),
                         shaped[1][2]);

    g_autoptr(GByteArray) buffer = g_byte_array_new();
    tn_order_samples(shaped, sizeof shaped, 32);
    g_byte_array_append(buffer, (const guint8 *)shaped, sizeof shaped);
    tn_append_words(buffer, triangles, G_N_ELEMENTS(triangles));
    g_autofree char *text = g_base64_encode(buffer->data, buffer->len);
    g_autofree char *uri = g_strconcat("data:application/octet-stream;base64,", text, NULL);
    json_object_set_string_member(first_of(root, "buffers"), "uri", uri);
}

char *tn_gltf_scene(const TnTextureSet *set)
{
    const TnExport *picture = set->pictures;
    g_autoptr(JsonNode) tree = parse(skeleton);
    JsonObject *root = json_node_get_object(tree);
    JsonObject *material = first_of(root, "materials");
    g_autofree char *name = g_filename_display_name(set->name);
    json_object_set_string_member(first_of(root, "nodes"), "name", name);
    json_object_set_string_member(first_of(root, "meshes"), "name", name);
    json_object_set_string_member(material, "name", name);
    add_plane(root, (double)picture->height / picture->width);

    add_texture(root, set, TN_SLOT_BASE_COLOR);
    add_texture(root, set, TN_SLOT_NORMAL);
    add_texture(root, set, TN_SLOT_ORM);
    if (tn_texture_set_find(set, TN_SLOT_EMISSION) >= 0) {
        add_texture(root, set, TN_SLOT_EMISSION);
        json_object_set_member(material, "emissiveTexture", parse("{'index': 3}"));
        json_object_set_member(material, "emissiveFactor", parse("[1, 1, 1]"));
    }
    TnAlphaMode mode = tn_texture_set_alpha_mode(set);
    if (mode != TN_ALPHA_OPAQUE)
        json_object_set_string_member(material, "alphaMode",
                                      mode == TN_ALPHA_BLEND ? "BLEND" : "MASK");
    if (picture->recipe) {
        JsonObject *extras = json_object_new();
        json_object_set_string_member(extras, TN_RECIPE_KEY, picture->recipe);
        json_object_set_object_member(material, "extras", extras);
    }
    g_autofree char *text = json_to_string(tree, TRUE);
    return g_strconcat(text, "\n", NULL);
}
