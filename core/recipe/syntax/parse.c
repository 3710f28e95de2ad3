/* Reads a recipe from its texts: a string, or a file and a command line, over their preset. */
#include "core/recipe/syntax/parse.h"

#include "core/recipe/model/store.h"
#include "core/recipe/presets/preset-files.h"
#include "core/recipe/syntax/names.h"
#include "core/recipe/syntax/pairs.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { LONGEST_CHAIN = 32 };

typedef struct {
    TnScan scan;
    char *file;       /* as messages show it; or NULL */
    bool hides_lines; /* its lines are not the user's */
} Text;

static void clear_text(Text *text)
{
    tn_scan_clear(&text->scan);
    g_free(text->file);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Text, clear_text)

static bool has_lines(const Text *text)
{
    return text->scan.many_lines && !text->hides_lines;
}

/* Puts the file and the line, which may be 0, before the error. Returns false. */
static bool prefix_place(const Text *text, int line, GError **error)
{
    if (line > 0 && has_lines(text))
        tn_prefix_line(error, line);
    if (text->file)
        g_prefix_error(error, "%s: ", text->file);
    return false;
}

static bool scan_text(Text *text, const char *bytes, size_t length, GError **error)
{
    /* The version goes first: a later release's keys are not typing mistakes. */
    static const char *const preamble[] = {"version", "preset"};

    if (!tn_scan(bytes, length, tn_value_joiners, &text->scan, error))
        return prefix_place(text, 0, error);
    for (size_t i = 0; i < G_N_ELEMENTS(preamble); i++) {
        const TnPair *pair = tn_last_pair(&text->scan, preamble[i]);
        if (pair && !tn_check_preamble(pair, error))
            return prefix_place(text, pair->line, error);
    }
    return true;
}

static bool looks_like_color(const char *comment)
{
    const size_t digits = strspn(comment, "0123456789abcdefABCDEF");
    return (digits == 3 || digits == 6) && strchr(", \t", comment[digits]);
}

static bool has_gradient_on(const TnScan *scan, int line)
{
    for (guint i = scan->pairs->len; i-- > 0;) {
        const TnPair *pair = &g_array_index(scan->pairs, TnPair, i);
        if (pair->line <= line)
            return pair->value && strchr(pair->value, '#');
    }
    return false;
}

/* Comments that have swallowed what was meant to count. They stay comments. */
static void remark_on_comments(const Text *text, TnRecipe *recipe)
{
    enum { MAX_REMARKS = 8 };
    const GArray *comments = text->scan.comments;

    for (guint i = 0; i < comments->len && recipe->remarks->len < MAX_REMARKS; i++) {
        const TnComment *comment = &g_array_index(comments, TnComment, i);
        g_autoptr(GError) remark = NULL;

        if (strstr(comment->text, "\u2028") || strstr(comment->text, "\u2029") ||
            strstr(comment->text, "\xc2\x85"))
            tn_refuse(&remark, _("A comment runs on past a special line break (such as U+2028), "
                                 "and hides what follows. Use ordinary line breaks."));
        else if (looks_like_color(comment->text) && has_gradient_on(&text->scan, comment->line))
            tn_refuse(
                &remark,
                _("\"#%.*s\" is read as a comment, not as a color. Give each stop a position, "
                  "as in 0:#000,1:#fff."),
                (int)strcspn(comment->text, ", \t"), comment->text);
        else
            continue;
        tn_prefix_line(&remark, comment->line);
        prefix_place(text, 0, &remark);
        g_ptr_array_add(recipe->remarks, g_strdup(remark->message));
    }
}

/* The presets that are being read as materials of one another, the outermost first. */
typedef struct {
    int depth;
    const char *names[TN_MAX_GROUP_DEPTH];
    GHashTable *loaded; /* TnRecipes by name, so that each is read once */
} Materials;

static void clear_materials(Materials *materials)
{
    g_clear_pointer(&materials->loaded, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Materials, clear_materials)

static TnRecipe *read_preset(const char *name, Materials *materials, GError **error);

static const TnRecipe *load_material(const char *name, void *data, GError **error)
{
    Materials *materials = data;

    for (int i = 0; i < materials->depth; i++)
        if (tn_same_word(name, materials->names[i])) {
            tn_refuse(error, _("The preset \"%s\" holds itself."), name);
            return NULL;
        }
    if (!tn_check_depth(name, materials->depth + 1, error))
        return NULL;
    if (!materials->loaded)
        materials->loaded =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tn_recipe_free);
    TnRecipe *recipe = g_hash_table_lookup(materials->loaded, name);
    if (recipe)
        return recipe;
    materials->names[materials->depth++] = name;
    recipe = read_preset(name, materials, error);
    materials->depth--;
    if (recipe)
        g_hash_table_insert(materials->loaded, g_strdup(name), recipe);
    return recipe;
}

static bool take_text(TnRecipe *recipe, bool has_base, const Text *text, Materials *materials,
                      GError **error)
{
    const TnPairSource source = {&text->scan, has_base,      has_lines(text),
                                 text->file,  load_material, materials};
    int line = 0;
    const bool sound = tn_take_pairs(recipe, &source, &line, error);

    remark_on_comments(text, recipe);
    return sound || prefix_place(text, line, error);
}

static bool scan_user_preset(Text *text, const char *name, GError **error)
{
    g_autofree char *shown = g_filename_display_name(name);
    g_autoptr(GString) bytes = tn_user_preset_read(name, error);

    text->file = g_strconcat(shown, TN_RECIPE_EXTENSION, NULL);
    return bytes ? scan_text(text, bytes->str, bytes->len, error) : prefix_place(text, 0, error);
}

static bool scan_preset(Text *text, const char *name, GError **error)
{
    const TnBuiltIn *built_in = tn_built_in_in_force(name);
    if (built_in)
        return scan_text(text, built_in->text, strlen(built_in->text), error);

    g_autofree char *user_name = tn_user_preset_find(name);
    return user_name ? scan_user_preset(text, user_name, error)
                     : tn_refuse_unknown_preset(name, error);
}

/* The presets that start from one another, the outermost first. */
typedef struct {
    int count;
    const char *names[LONGEST_CHAIN];
    Text texts[LONGEST_CHAIN];
} Chain;

static void clear_chain(Chain *chain)
{
    for (int i = 0; i < LONGEST_CHAIN; i++)
        clear_text(&chain->texts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chain, clear_chain)

static bool lengthen(Chain *chain, const char *name, GError **error)
{
    for (int i = 0; i < chain->count; i++)
        if (tn_same_word(name, chain->names[i]))
            return tn_refuse(error, _("The preset \"%s\" starts from itself."), name);
    if (chain->count == LONGEST_CHAIN)
        return tn_refuse(error, _("More than %d presets start from one another."), LONGEST_CHAIN);
    if (!scan_preset(&chain->texts[chain->count], name, error))
        return false;
    chain->names[chain->count++] = name;
    return true;
}

static const TnPair *preset_of(const Text *text)
{
    return tn_last_pair(&text->scan, "preset");
}

/* Follows a chain that has its first link to the end, and builds the recipe on the way back. */
static TnRecipe *read_chain(Chain *chain, Materials *materials, GError **error)
{
    g_autoptr(TnRecipe) recipe = tn_recipe_new();
    bool sound = true;

    for (const TnPair *next = NULL; sound && (next = preset_of(&chain->texts[chain->count - 1]));)
        sound = lengthen(chain, next->value, error);
    for (int i = chain->count - 1; i >= 0; i--) {
        const Text *text = &chain->texts[i];
        sound = sound ? take_text(recipe, preset_of(text) != NULL, text, materials, error)
                      : prefix_place(text, preset_of(text) ? preset_of(text)->line : 0, error);
    }
    return sound ? g_steal_pointer(&recipe) : NULL;
}

static TnRecipe *read_preset(const char *name, Materials *materials, GError **error)
{
    g_auto(Chain) chain = {0};
    return lengthen(&chain, name, error) ? read_chain(&chain, materials, error) : NULL;
}

TnRecipe *tn_parse_preset(const char *name, GError **error)
{
    g_auto(Materials) materials = {0};
    return read_preset(name, &materials, error);
}

TnRecipe *tn_parse_user_preset(const char *name, char **title, GError **error)
{
    g_auto(Chain) chain = {.count = 1, .names = {name}};
    g_auto(Materials) materials = {0};
    const bool scanned = scan_user_preset(&chain.texts[0], name, error);

    *title = chain.texts[0].scan.comments ? tn_scan_title(&chain.texts[0].scan) : NULL;
    return scanned ? read_chain(&chain, &materials, error) : NULL;
}

static bool is_no_preset(const char *name)
{
    const bool says_none = tn_same_word(name, "none");
    g_autofree char *own = says_none ? tn_user_preset_find(name) : NULL;

    return says_none && !own;
}

/* The last preset lies under all the texts, wherever it stands. With none, `ground` does, which
 * may be NULL. */
static TnRecipe *read_texts(const TnRecipe *ground, const Text *const *texts, GError **error)
{
    g_autoptr(TnRecipe) recipe = NULL;
    g_auto(Materials) materials = {0};
    const Text *with_preset = NULL;

    for (const Text *const *text = texts; *text; text++)
        if (preset_of(*text))
            with_preset = *text;
    if (with_preset && is_no_preset(preset_of(with_preset)->value)) {
        with_preset = NULL;
        ground = NULL;
    }
    if (with_preset) {
        recipe = read_preset(preset_of(with_preset)->value, &materials, error);
        if (!recipe) {
            prefix_place(with_preset, preset_of(with_preset)->line, error);
            return NULL;
        }
        TN_EACH_SECTION (section, recipe)
            tn_section_mark_as_preset(tn_section_edit(recipe, section));
    } else {
        recipe = ground ? tn_recipe_copy(ground) : tn_recipe_new();
    }
    for (; *texts; texts++)
        if (!take_text(recipe, ground || with_preset, *texts, &materials, error))
            return NULL;
    return g_steal_pointer(&recipe);
}

static TnRecipe *read_string(const TnRecipe *ground, const char *string, size_t length,
                             GError **error)
{
    g_auto(Text) text = {0};

    if (!scan_text(&text, string, length, error))
        return NULL;
    return read_texts(ground, (const Text *const[]){&text, NULL}, error);
}

TnRecipe *tn_recipe_parse(const char *text, gssize length, GError **error)
{
    return read_string(NULL, text, length < 0 ? strlen(text) : (size_t)length, error);
}

TnRecipe *tn_recipe_lay_over(const TnRecipe *recipe, const char *pairs, GError **error)
{
    return read_string(recipe, pairs, strlen(pairs), error);
}

static bool scan_file(Text *text, const char *path, GError **error)
{
    g_autoptr(GString) bytes = tn_read_text_file(path, error);

    text->file = g_filename_display_name(path);
    return bytes ? scan_text(text, bytes->str, bytes->len, error) : prefix_place(text, 0, error);
}

TnRecipe *tn_recipe_from_arguments(const char *path, const char *const *words, GError **error)
{
    g_auto(Text) file = {0};
    g_auto(Text) line = {.hides_lines = true};
    g_autoptr(GString) joined = g_string_new(NULL);
    const Text *const texts[] = {&file, &line, NULL};

    /* A comment ends with its argument. */
    for (; *words; words++)
        g_string_append_printf(joined, "%s%c", *words, strchr(*words, '#') ? '\n' : ' ');
    if ((path && !scan_file(&file, path, error)) ||
        !scan_text(&line, joined->str, joined->len, error))
        return NULL;
    return read_texts(NULL, path ? texts : texts + 1, error);
}
