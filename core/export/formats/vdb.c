/* OpenVDB, file version 224: one dense fog grid of floats, uncompressed.
 *
 * The grid is a tree. The root holds nodes 4096 voxels wide, those hold nodes 128 wide, and those
 * hold leaves 8 wide. A node lists its children with z running fastest and x slowest. The file has
 * the whole tree's shape first, and then each leaf's values. Every voxel of the volume is active,
 * so a leaf's offset follows from its corner, and leaves can be written as the rows arrive. */
#include "core/export/formats/format.h"

#include <string.h>

enum {
    MAGIC = 0x56444220,
    FILE_VERSION = 224,
    LIBRARY_MAJOR = 10,
    /* The grid leaves out the values of what is not active. Each node then says by a byte that
     * those are all the background. */
    STORES_ONLY_ACTIVE = 2,
    REST_IS_BACKGROUND = 0,

    AXES = 3,
    LEAF_SIDE = 8,
    LEAF_VOXELS = LEAF_SIDE * LEAF_SIDE * LEAF_SIDE,
    LEAF_MASK_BYTES = LEAF_VOXELS / 8,
    LEAF_HEADER_BYTES = LEAF_MASK_BYTES + 1,
    LEVELS = 4,
    LEAF_LEVEL = LEVELS - 1,
    MAX_MASK_BYTES = 32 * 32 * 32 / 8,
    FLUSH_BYTES = 1 << 20,
};

/* The side in voxels of the root, which here stands for any volume; of the two kinds of inner node;
 * of a leaf; and of a voxel. */
static const int sides[LEVELS + 1] = {1 << 20, 4096, 128, LEAF_SIDE, 1};

/* The width of the volume in the scene. It is that of Blender's first cube. */
static const double SCENE_WIDTH = 2;

typedef struct {
    int at[AXES];
} Corner;

typedef struct {
    int size[AXES];
    guint64 values_offset;
    int y, z; /* of the next rows */
    GByteArray *bytes;
} Vdb;

/* How many of `unit` the volume has along an axis, within the node of that level at `corner`. */
static int filled(const Vdb *vdb, const Corner *corner, int level, int axis, int unit)
{
    return (MIN(vdb->size[axis] - corner->at[axis], sides[level]) + unit - 1) / unit;
}

static guint64 count_within(const Vdb *vdb, const Corner *corner, int level, int unit)
{
    guint64 count = 1;
    for (int axis = 0; axis < AXES; axis++)
        count *= filled(vdb, corner, level, axis, unit);
    return count;
}

/* How many voxels or leaves, by `unit`, come before a leaf in the file. */
static guint64 count_before(const Vdb *vdb, const Corner *leaf, int unit)
{
    guint64 total = 0;
    Corner parent = {{0}};
    for (int level = 1; level < LEVELS; level++) {
        Corner child;
        for (int axis = 0; axis < AXES; axis++)
            child.at[axis] = leaf->at[axis] / sides[level] * sides[level];
        for (int axis = 0; axis < AXES; axis++) {
            guint64 count = (child.at[axis] - parent.at[axis]) / unit;
            for (int other = 0; other < AXES; other++) {
                if (other < axis)
                    count *= filled(vdb, &child, level, other, unit);
                else if (other > axis)
                    count *= filled(vdb, &parent, level - 1, other, unit);
            }
            total += count;
        }
        parent = child;
    }
    return total;
}

static Corner child_of(const Vdb *vdb, const Corner *corner, int level, guint64 index)
{
    Corner child = *corner;
    for (int axis = AXES - 1; axis >= 0; axis--) {
        int count = MAX(filled(vdb, corner, level, axis, sides[level + 1]), 1);
        child.at[axis] += (int)(index % count) * sides[level + 1];
        index /= count;
    }
    return child;
}

static void append_byte(GByteArray *bytes, guint8 byte)
{
    g_byte_array_append(bytes, &byte, 1);
}

/* A bit for each child or voxel that the node could have, set for those that it has. */
static void append_mask(Vdb *vdb, const Corner *corner, int level)
{
    int unit = sides[level + 1], side = sides[level] / unit;
    guint start = vdb->bytes->len;
    g_byte_array_set_size(vdb->bytes, start + side * side * side / 8);
    guint8 *mask = memset(vdb->bytes->data + start, 0, side * side * side / 8);
    int deep = filled(vdb, corner, level, 2, unit);
    for (int x = 0; x < filled(vdb, corner, level, 0, unit); x++) {
        for (int y = 0; y < filled(vdb, corner, level, 1, unit); y++) {
            for (int z = 0; z < deep; z += 8)
                mask[((x * side + y) * side + z) / 8] = (1U << MIN(deep - z, 8)) - 1;
        }
    }
}

/* Its children, and then its tiles of one value, of which it has none. */
static void append_inner_node(Vdb *vdb, const Corner *corner, int level)
{
    static const guint8 no_tiles[MAX_MASK_BYTES];
    guint start = vdb->bytes->len;
    append_mask(vdb, corner, level);
    g_byte_array_append(vdb->bytes, no_tiles, vdb->bytes->len - start);
    append_byte(vdb->bytes, REST_IS_BACKGROUND);
}

static bool flush(TnWriter *writer, GError **error)
{
    Vdb *vdb = writer->state;
    bool ok = !g_cancellable_set_error_if_cancelled(writer->cancellable, error) &&
              tn_atomic_file_write(writer->file, vdb->bytes->data, vdb->bytes->len, error);
    vdb->values_offset += vdb->bytes->len;
    g_byte_array_set_size(vdb->bytes, 0);
    return ok;
}

static bool write_shape(TnWriter *writer, GError **error)
{
    Vdb *vdb = writer->state;
    const Corner root = {{0}};
    guint64 upper_count = count_within(vdb, &root, 0, sides[1]);
    /* One buffer for each leaf, a background of 0, and no tiles. */
    TN_APPEND_WORDS(vdb->bytes, 1, 0, 0, upper_count);
    for (guint64 u = 0; u < upper_count; u++) {
        Corner upper = child_of(vdb, &root, 0, u);
        TN_APPEND_WORDS(vdb->bytes, upper.at[0], upper.at[1], upper.at[2]);
        append_inner_node(vdb, &upper, 1);
        for (guint64 l = 0; l < count_within(vdb, &upper, 1, sides[2]); l++) {
            Corner lower = child_of(vdb, &upper, 1, l);
            append_inner_node(vdb, &lower, 2);
            for (guint64 i = 0; i < count_within(vdb, &lower, 2, LEAF_SIDE); i++) {
                Corner leaf = child_of(vdb, &lower, 2, i);
                append_mask(vdb, &leaf, LEAF_LEVEL);
            }
            if (vdb->bytes->len > FLUSH_BYTES && !flush(writer, error))
                return false;
        }
    }
    return flush(writer, error);
}

static void append_text(GByteArray *bytes, const char *text)
{
    TN_APPEND_WORDS(bytes, strlen(text));
    g_byte_array_append(bytes, (const guint8 *)text, strlen(text));
}

static void append_note(GByteArray *bytes, const char *key, const char *text)
{
    append_text(bytes, key);
    append_text(bytes, "string");
    append_text(bytes, text);
}

static void append_corner_note(GByteArray *bytes, const char *key, int x, int y, int z)
{
    append_text(bytes, key);
    append_text(bytes, "vec3i");
    TN_APPEND_WORDS(bytes, AXES * sizeof(guint32), x, y, z);
}

/* Made from the request, so that it gives the same bytes each time. */
static void append_identifier(const TnWriter *writer, GByteArray *bytes)
{
    g_autofree char *request = g_strdup_printf("%dx%dx%d %s", writer->width, writer->height,
                                               writer->depth, writer->recipe ? writer->recipe : "");
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, request, -1);
    g_autofree char *text =
        g_strdup_printf("%.8s-%.4s-%.4s-%.4s-%.12s", sum, sum + 8, sum + 12, sum + 16, sum + 20);
    g_byte_array_append(bytes, (const guint8 *)text, strlen(text));
}

/* Voxels are counted as in every other format: column, row from the top, slice. This stands the
 * slices up, with the top of the picture along +Z and slice 0 in front, around the origin. */
static void append_transform(Vdb *vdb)
{
    double step = SCENE_WIDTH / vdb->size[0];
    const double matrix[4][4] = {
        {step, 0, 0, 0},
        {0, 0, -step, 0},
        {0, step, 0, 0},
        {step * (1 - vdb->size[0]) / 2, step * (1 - vdb->size[2]) / 2,
         step * (vdb->size[1] - 1) / 2, 1},
    };
    append_text(vdb->bytes, "AffineMap");
    for (int i = 0; i < 16; i++) {
        guint64 bits;
        memcpy(&bits, &matrix[i / 4][i % 4], sizeof bits);
        tn_append_long(vdb->bytes, bits);
    }
}

static void append_file_header(const TnWriter *writer, GByteArray *bytes)
{
    tn_append_long(bytes, MAGIC);
    TN_APPEND_WORDS(bytes, FILE_VERSION, LIBRARY_MAJOR, 0);
    append_byte(bytes, true); /* the grids have offsets */
    append_identifier(writer, bytes);
    TN_APPEND_WORDS(bytes, writer->recipe ? 2 : 1);
    append_note(bytes, "creator", TN_WRITER_NAME);
    if (writer->recipe)
        append_note(bytes, TN_RECIPE_KEY, writer->recipe);
    TN_APPEND_WORDS(bytes, 1); /* grid */
    append_text(bytes, "density");
    append_text(bytes, "Tree_float_5_4_3");
    append_text(bytes, ""); /* it is no other grid's instance */
}

static void append_grid_header(Vdb *vdb)
{
    GByteArray *bytes = vdb->bytes;
    TN_APPEND_WORDS(bytes, STORES_ONLY_ACTIVE, 4 /* notes */);
    append_note(bytes, "class", "fog volume");
    append_corner_note(bytes, "file_bbox_max", vdb->size[0] - 1, vdb->size[1] - 1,
                       vdb->size[2] - 1);
    append_corner_note(bytes, "file_bbox_min", 0, 0, 0);
    append_note(bytes, "name", "density");
    append_transform(vdb);
}

static guint64 offset_after(const Vdb *vdb, guint64 leaves, guint64 voxels)
{
    return vdb->values_offset + leaves * LEAF_HEADER_BYTES + voxels * sizeof(float);
}

static bool write_at(TnWriter *writer, guint64 offset, GError **error)
{
    Vdb *vdb = writer->state;
    bool ok = tn_atomic_file_seek(writer->file, offset, error) &&
              tn_atomic_file_write(writer->file, vdb->bytes->data, vdb->bytes->len, error);
    g_byte_array_set_size(vdb->bytes, 0);
    return ok;
}

static bool begin(TnWriter *writer, GError **error)
{
    Vdb *vdb = writer->state = g_new(Vdb, 1);
    *vdb = (Vdb){.size = {writer->width, writer->height, MAX(writer->depth, 1)},
                 .bytes = g_byte_array_new()};
    append_file_header(writer, vdb->bytes);
    /* Where the grid, its values and its end lie. Two are known only once the shape is written. */
    guint offsets = vdb->bytes->len;
    TN_APPEND_WORDS(vdb->bytes, 0, 0, 0, 0, 0, 0);
    guint grid = vdb->bytes->len;
    append_grid_header(vdb);
    if (!write_shape(writer, error))
        return false;

    const Corner root = {{0}};
    tn_append_long(vdb->bytes, grid);
    tn_append_long(vdb->bytes, vdb->values_offset);
    tn_append_long(vdb->bytes, offset_after(vdb, count_within(vdb, &root, 0, LEAF_SIDE),
                                            count_within(vdb, &root, 0, 1)));
    return write_at(writer, offsets, error);
}

/* `rows` begins with the leaf's first row. */
static bool write_leaf(TnWriter *writer, const Corner *leaf, const float *rows, GError **error)
{
    Vdb *vdb = writer->state;
    size_t row_values = (size_t)writer->width * writer->side_by_side;
    int wide = filled(vdb, leaf, LEAF_LEVEL, 0, 1), high = filled(vdb, leaf, LEAF_LEVEL, 1, 1);
    int deep = filled(vdb, leaf, LEAF_LEVEL, 2, 1);
    float values[LEAF_VOXELS];
    size_t count = 0;
    for (int x = leaf->at[0]; x < leaf->at[0] + wide; x++) {
        for (int y = 0; y < high; y++) {
            for (int z = 0; z < deep; z++)
                values[count++] = rows[y * row_values + (size_t)z * writer->width + x];
        }
    }
    tn_order_samples(values, count * sizeof(float), writer->bits);
    append_mask(vdb, leaf, LEAF_LEVEL);
    append_byte(vdb->bytes, REST_IS_BACKGROUND);
    g_byte_array_append(vdb->bytes, (const guint8 *)values, count * sizeof(float));
    return write_at(
        writer, offset_after(vdb, count_before(vdb, leaf, LEAF_SIDE), count_before(vdb, leaf, 1)),
        error);
}

static bool write_rows(TnWriter *writer, guint8 *rows, int count, GError **error)
{
    Vdb *vdb = writer->state;
    for (int y = 0; y < count; y += LEAF_SIDE) {
        const float *values =
            (const float *)rows + (size_t)y * writer->width * writer->side_by_side;
        for (int x = 0; x < writer->width; x += LEAF_SIDE) {
            if (!write_leaf(writer, &(Corner){{x, vdb->y + y, vdb->z}}, values, error))
                return false;
        }
    }
    vdb->y = (vdb->y + count) % writer->height;
    if (vdb->y == 0)
        vdb->z += LEAF_SIDE;
    return true;
}

static void release(TnWriter *writer)
{
    Vdb *vdb = writer->state;
    g_byte_array_unref(vdb->bytes);
    g_free(vdb);
}

const TnWriterSteps tn_vdb_steps = {.begin = begin,
                                    .rows = write_rows,
                                    .release = release,
                                    .row_multiple = LEAF_SIDE,
                                    .slices_at_once = LEAF_SIDE};
