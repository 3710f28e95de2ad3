#include "core/export/leftovers.h"

#include "core/export/formats/format.h"
#include "core/export/targets/target-parser.h"

#include <string.h>

enum {
    ID_DIGITS = 12,
    /* A mark is in a file's header. TIFF has that at the end, beside the recipe. */
    HEAD_BYTES = 1024,
    TAIL_BYTES = 2 << 20,
    /* Where a PNG's second chunk starts. */
    SECOND_CHUNK = 33,
};

static char *id_of(const char *recipe, gssize length)
{
    char *id = g_compute_checksum_for_string(G_CHECKSUM_SHA256, recipe, length);
    id[ID_DIGITS] = '\0';
    return id;
}

char *tn_set_mark(const TnTextureSet *set)
{
    g_autoptr(GString) facts = g_string_new(set->pictures->recipe);
    for (int i = 0; i < set->count; i++)
        g_string_append_printf(facts, "\n%s%s", set->files[i]->pattern,
                               set->pictures[i].format->extension);
    g_autofree char *id = id_of(facts->str, -1);
    return g_strconcat(TN_WRITER_NAME " set ", id, NULL);
}

/* The pattern's first group, or NULL. */
static char *search(const char *pattern, const char *bytes, size_t length)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return length > 0 && g_regex_match_full(regex, bytes, (gssize)length, 0, 0, &match, NULL)
               ? g_match_info_fetch(match, 1)
               : NULL;
}

/* Release 1.1 wrote no mark, but the recipe as a PNG's second chunk. */
static char *id_of_1_1(const char *bytes, size_t length)
{
    static const char head[] = "iTXt" TN_RECIPE_KEY "\0\0\0\0";
    size_t start = SECOND_CHUNK + sizeof(guint32) + sizeof head;
    if (length < start || memcmp(bytes + start - sizeof head, head, sizeof head) != 0)
        return NULL;
    guint32 chunk_bytes = 0;
    memcpy(&chunk_bytes, bytes + SECOND_CHUNK, sizeof chunk_bytes);
    size_t text_bytes = GUINT32_FROM_BE(chunk_bytes) - (sizeof head - strlen("iTXt"));
    return text_bytes <= length - start ? id_of(bytes + start, (gssize)text_bytes) : NULL;
}

static GMappedFile *map_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
}

/* Of the set that a picture belongs to, or NULL. */
static char *read_id(const char *path)
{
    static const char pattern[] = "Tilenoise [0-9.]+ set ([0-9a-f]{12})";
    g_autoptr(GMappedFile) file = map_file(path);
    if (!file)
        return NULL;
    const char *bytes = g_mapped_file_get_contents(file);
    size_t length = g_mapped_file_get_length(file), tail = MIN(length, TAIL_BYTES);
    if (g_str_has_prefix(tn_format_for(path)->extension, ".tif"))
        return search(pattern, bytes + length - tail, tail);
    char *id = search(pattern, bytes, MIN(length, HEAD_BYTES));
    return id ? id : id_of_1_1(bytes, length);
}

/* A program that saves a .gltf or a .tres anew drops this line. */
static bool is_our_material(const char *path)
{
    g_autoptr(GMappedFile) file = map_file(path);
    g_autofree char *line = file ? search("(\"generator\" : \"|\n; Written by )Tilenoise [0-9]",
                                          g_mapped_file_get_contents(file),
                                          MIN(g_mapped_file_get_length(file), HEAD_BYTES))
                                 : NULL;
    return line != NULL;
}

typedef struct {
    const TnTextureSet *set;
    GHashTable *seen;         /* identities of files that are no leftovers, or are listed already */
    GHashTable *replaced_ids; /* of the old sets that count as replaced */
    TnLeftovers found;
} Search;

/* True the first time that a file which exists is met, under whatever name. */
static bool visit(Search *search, const char *path)
{
    char *identity = tn_file_identity(path);
    return identity && g_hash_table_add(search->seen, identity);
}

static bool add_leftover(Search *search, const char *path, bool is_stale)
{
    is_stale = is_stale && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    g_ptr_array_add(is_stale ? search->found.stale : search->found.others, g_strdup(path));
    return is_stale;
}

static void look_for_picture(Search *search, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !visit(search, path))
        return;
    g_autofree char *id = read_id(path), *import = g_strconcat(path, ".import", NULL);
    /* Godot's settings for a picture mean nothing without it. */
    if (add_leftover(search, path, id && g_hash_table_contains(search->replaced_ids, id)) &&
        visit(search, import))
        add_leftover(search, import, true);
}

static void look_for_target(Search *search, const TnTarget *target)
{
    const TnTextureSet *set = search->set;
    int count = 0;
    const TnFormat *formats = tn_formats(&count);
    for (int i = 0; i < target->file_count && !target->problem; i++) {
        g_autofree char *name = tn_pattern_expand(target->files[i].pattern, set->name,
                                                  set->pictures->width, set->pictures->height);
        for (int j = 0; j < count; j++) {
            g_autofree char *path = g_strconcat(set->prefix, name, formats[j].extension, NULL);
            if (formats[j].holds_materials)
                look_for_picture(search, path);
        }
    }
}

static void count_as_replaced(Search *search, int index)
{
    char *id = index >= 0 ? read_id(search->set->pictures[index].path) : NULL;
    if (id)
        g_hash_table_add(search->replaced_ids, id);
}

TnLeftovers tn_leftovers_find(const TnTextureSet *set, const char *const *inputs)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {
        set,
        seen,
        ids,
        {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)}};
    for (; inputs && *inputs; inputs++)
        visit(&search, *inputs);
    for (guint i = 0; i < set->paths->len; i++)
        visit(&search, set->paths->pdata[i]);

    /* A file that this target has left out goes with any picture of its set. The files of other
     * targets go only with their base color, so a target of one or two maps removes none. */
    for (int i = 0; i < set->count; i++)
        count_as_replaced(&search, i);
    look_for_target(&search, set->target);
    g_hash_table_remove_all(ids);
    count_as_replaced(&search, tn_texture_set_find(set, TN_SLOT_BASE_COLOR));
    int count = 0;
    const TnTarget *targets = tn_targets(&count);
    for (int i = 0; i < count; i++)
        look_for_target(&search, &targets[i]);
    static const char *const extensions[] = {".gltf", ".tres"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = g_strconcat(set->prefix, set->name, extensions[i], NULL);
        if (visit(&search, path))
            add_leftover(&search, path, g_hash_table_size(ids) > 0 && is_our_material(path));
    }
    return search.found;
}

void tn_leftovers_clear(TnLeftovers *leftovers)
{
    g_ptr_array_unref(leftovers->stale);
    g_ptr_array_unref(leftovers->others);
}
