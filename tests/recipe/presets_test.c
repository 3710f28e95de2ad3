/* Built-in presets and the user's own. Each test has an empty configuration folder. */
#include "core/recipe/presets/preset-pictures.h"
#include "core/recipe/presets/presets.h"
#include "core/surface/plan.h"
#include "tests/recipe/support.h"

#include <glib/gstdio.h>
#include <math.h>

static char *user_path(const char *file)
{
    return g_build_filename(g_get_user_config_dir(), "tilenoise", "presets", file, NULL);
}

static void put_file(const char *file, const char *text)
{
    g_autofree char *folder = user_path(NULL), *path = user_path(file);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

/* `expected` is NULL for a file that must not be there. */
static void assert_file(const char *file, const char *expected)
{
    g_autofree char *path = user_path(file), *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_assert_cmpstr(text, ==, expected);
}

static const TnPreset *find_users(const GPtrArray *presets, const char *name)
{
    for (guint i = 0; i < presets->len; i++) {
        const TnPreset *preset = presets->pdata[i];
        if (!preset->built_in && strcmp(preset->name, name) == 0)
            return preset;
    }
    g_error("%s is not listed", name);
}

static void test_built_ins(void)
{
    g_autoptr(GPtrArray) presets = tn_presets_list();
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "..", "core", "recipe",
                                                    "presets", "built-in", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    guint files = 0;

    for (const char *file = NULL; (file = g_dir_read_name(dir));)
        files += g_str_has_suffix(file, ".tilenoise");
    g_assert_cmpuint(presets->len, ==, files);

    for (guint i = 0; i < presets->len; i++) {
        const TnPreset *preset = presets->pdata[i];
        g_autofree char *path = g_strdup_printf("%s/%s.tilenoise", folder, preset->name);
        g_autofree char *heading = g_strdup_printf("# %s\n", preset->title);
        g_autofree char *text = NULL;

        g_assert_cmpstr(preset->problem, ==, NULL);
        g_autoptr(TnSettings) settings =
            tn_recipe_resolve(preset->recipe, (TnDestination){.whole = true}, NULL);
        g_assert_nonnull(settings);
        g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
        text[strcspn(text, "\n") + 1] = '\0';
        g_assert_cmpstr(text, ==, heading);
    }
}

static void test_starting_from_a_preset(void)
{
    put_file("Base-One.tilenoise", "gain=1 seed=1 gradient=0:#111 red.z=1");
    put_file("second.tilenoise", "seed=2 preset=base_one");
    put_file("third.tilenoise", "z=3");

    g_autoptr(TnRecipe) nested = parse("gain=3 preset=SECOND");
    assert_holds(nested, "gain=3 seed=2 gradient=0:#111111 red.z=1");
    g_autoptr(TnRecipe) replaced = parse("preset=second gradient=0:#222 preset=third");
    assert_holds(replaced, "z=3 gradient=0:#222222");

    g_autofree char *path = user_path("third.tilenoise");
    put_file("other.tilenoise", "z=4 gain=2 seed=4");
    g_autoptr(TnRecipe) line = tn_recipe_from_arguments(
        path, (const char *const[]){"gain", "=", "1 # note", "preset=other", NULL}, NULL);
    assert_holds(line, "gain=1 seed=4 z=3");
}

static void test_layers_over_presets(void)
{
    GError *error = NULL;

    put_file("plain.tilenoise", "seed=1");
    put_file("wall.tilenoise", "[stones] gain=1\n[moss] mask=stones");
    g_autoptr(TnRecipe) dusty = parse("[dust] opacity=0.5 preset=plain");
    assert_holds(dusty, "seed=1 [base] [dust] opacity=0.5");
    g_autoptr(TnRecipe) bare = parse("moss.mask=none preset=wall [dust] mask=moss [stones] gain=2");
    assert_holds(bare, "[stones] gain=2 [moss] [dust] mask=moss");
    g_assert_null(tn_recipe_parse("preset=wall\nfrequency=3", -1, &error));
    assert_says(&error, "Line 2: frequency belongs to a layer*as in stones.frequency.*use scale*");

    /* A file's last layer is closed where the file ends. */
    g_autofree char *path = user_path("wall.tilenoise");
    g_assert_null(tn_recipe_from_arguments(path, (const char *const[]){"gain=2", NULL}, &error));
    assert_says(&error, "gain belongs to a layer*as in stones.gain.");
    g_autoptr(TnRecipe) line =
        tn_recipe_from_arguments(path, (const char *const[]){"[moss]", "gain=2", NULL}, NULL);
    assert_holds(line, "[stones] gain=1 [moss] gain=2 mask=stones");

    g_autoptr(TnRecipe) updated = tn_recipe_lay_over(line, "seed=7 moss.gain=none [wet]", NULL);
    assert_holds(updated, "seed=7 [stones] gain=1 [moss] mask=stones [wet]");
    g_autoptr(TnRecipe) replaced = tn_recipe_lay_over(line, "gain=3 preset=plain", NULL);
    assert_holds(replaced, "gain=3 seed=1");
    g_autoptr(TnRecipe) fresh = tn_recipe_lay_over(line, "preset=none version=2 [wet]", NULL);
    assert_holds(fresh, "[wet]");
}

static void test_own_preset_wins_over_a_later_one(void)
{
    g_autoptr(TnRecipe) built_in = parse("preset=curl-volume");

    g_assert_null(tn_preset_save("Curl volume", built_in, true, NULL));
    put_file("curl-volume.tilenoise", "z=1");
    g_autoptr(TnRecipe) own = parse("preset=curl-volume");
    assert_holds(own, "z=1");

    g_autoptr(GPtrArray) presets = tn_presets_list();
    for (guint i = 0; i < presets->len; i++) {
        const TnPreset *preset = presets->pdata[i];
        g_assert_true(preset->built_in != g_str_equal(preset->name, "curl-volume"));
    }
    g_assert_cmpstr(find_users(presets, "curl-volume")->category->name, ==, "own");
    g_free(tn_preset_save("Curl volume", built_in, true, NULL));
    assert_file("curl-volume.tilenoise", "# Curl volume\nversion=3\ntype=curl\nfrequency=4\n"
                                         "octaves=3\ngain=0.35\ndimensions=3\ny-axis=down\n");
}

/* Sampled in the file's order: x along a row, y down the rows, z through the slices. */
static double divergence_over_one_term(const char *text)
{
    enum { SIDE = 48, ROW = 3 * SIDE, SLICE = ROW * SIDE };
    const TnSettings *settings = resolve_for(text, (TnDestination){.stack = true});
    TnPlan *plan = tn_plan_new(settings, &(TnFrame){SIDE, SIDE, .depth = SIDE}, NULL);
    g_autofree float *field = g_new(float, 3 * SLICE);
    double divergence = 0, term = 0;

    for (int z = 0; z < 3; z++)
        tn_render(plan, &(TnBox){0, 0, SIDE, SIDE, 5 + z},
                  &(TnPixels){&field[z * SLICE], ROW * sizeof(float), TN_SAMPLE_FLOAT}, NULL);
    tn_plan_free(plan);
    for (int i = SLICE + ROW; i < 2 * SLICE - ROW; i += 3) {
        const double along_x = field[i + 3] - field[i - 3];
        if (i % ROW == 0 || i % ROW == ROW - 3)
            continue;
        term += fabs(along_x);
        divergence += fabs(along_x + field[i + ROW + 1] - field[i - ROW + 1] +
                           field[i + SLICE + 2] - field[i - SLICE + 2]);
    }
    return divergence / term;
}

static void test_curl_volume_is_right_in_file_order(void)
{
    g_assert_cmpfloat(divergence_over_one_term("preset=curl-volume"), <, 0.4);
    g_assert_cmpfloat(divergence_over_one_term("preset=curl-field"), >, 1.5);
}

static void test_circles_and_escapes(void)
{
    GError *error = NULL;

    put_file("a.tilenoise", "preset=b");
    put_file("b.tilenoise", "\npreset=A");
    g_assert_null(tn_preset_load("a", &error));
    assert_says(&error, "a.tilenoise: b.tilenoise: Line 2: *\"A\" starts from itself.");

    for (int i = 0; i < 40; i++) {
        g_autofree char *file = g_strdup_printf("p%d.tilenoise", i);
        g_autofree char *text = g_strdup_printf("preset=p%d preset=p%d", i + 1, i + 1);
        put_file(file, text);
    }
    g_assert_null(tn_preset_load("p0", &error));
    assert_says(&error, "*More than 32 presets*");

    put_file("../outside.tilenoise", "z=1");
    g_assert_null(tn_preset_load("../outside", &error));
    assert_says(&error, "There is no preset*");
    g_assert_false(tn_preset_delete("../outside", NULL));
    assert_file("../outside.tilenoise", "z=1");
}

static void test_broken_files_hide_no_other(void)
{
    g_autofree char *huge = g_strnfill(2000000, '#');
    g_autofree char *folder = user_path("folder.tilenoise");

    put_file("bad.tilenoise", "# Bad one\ngain=9\n");
    put_file("fog.tilenoise", "z=1");
    put_file("good.tilenoise", "\xef\xbb\xbf#  Rock & <roll> 1/2 \r\n# more\r\nz=1\r\n");
    put_file("huge.tilenoise", huge);
    put_file("two words.tilenoise", "z=1");
    put_file("untitled.tilenoise", "z=1");
    g_assert_cmpint(g_mkdir(folder, 0700), ==, 0);

    g_autoptr(GPtrArray) presets = tn_presets_list();
    static const char *const broken[][2] = {
        {"bad", "bad.tilenoise: Line 2: gain cannot*"},
        {"fog", "fog.tilenoise: *built-in*"},
        {"folder", "folder.tilenoise: *not an ordinary file."},
        {"huge", "huge.tilenoise: *1024 KiB."},
        {"two words", "two words.tilenoise: *letters, digits and hyphens."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(broken); i++) {
        const TnPreset *preset = find_users(presets, broken[i][0]);
        g_assert_null(preset->recipe);
        g_assert_true(g_pattern_match_simple(broken[i][1], preset->problem));
        g_assert_true(tn_preset_delete(preset->name, NULL));
    }
    g_assert_cmpstr(find_users(presets, "good")->title, ==, "Rock & <roll> 1/2");
    g_assert_cmpstr(find_users(presets, "untitled")->title, ==, "untitled");
    assert_holds(find_users(presets, "good")->recipe, "z=1");
}

static void test_names(void)
{
    static const char *const cases[][2] = {
        {"  My Rock / Wall <2> ", "my-rock-wall-2"},
        {"../../etc", "etc"},
        {"Gr\u00f6\u00dfe \u00c9t\u00e9", "grosse-ete"},
        {"E\u0301te\u0301", "ete"},
        {"\u96f2", "96f2"},
        {"&&&", "preset"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = tn_preset_name_for(cases[i][0]);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

static void test_save(void)
{
    g_autoptr(TnRecipe) first = parse("z=1"), second = parse("z=2");
    GError *error = NULL;

    g_autofree char *name = tn_preset_save("A/B\nseed=5", first, false, NULL);
    g_assert_cmpstr(name, ==, "a-b-seed-5");
    g_assert_null(tn_preset_save("a b seed 5", second, false, &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST);
    g_clear_error(&error);
    assert_file("a-b-seed-5.tilenoise", "# A/B seed=5\nversion=3\nz=1\n");

    g_free(tn_preset_save("a b seed 5", second, true, NULL));
    assert_file("a-b-seed-5.tilenoise", "# a b seed 5\nversion=3\nz=2\n");

    g_assert_null(tn_preset_save("Cloud Shape", first, true, &error));
    assert_says(&error, "*built-in*");
    g_assert_null(tn_preset_save(" ", first, true, &error));
    assert_says(&error, "*needs a title.");
}

static void test_rename_and_delete(void)
{
    GError *error = NULL;

    put_file("old.tilenoise", "\xef\xbb\xbf# Old\r\nz=1 # my note\r\n");
    put_file("taken.tilenoise", "z=2");
    g_assert_null(tn_preset_rename("old", "Taken", &error));
    assert_says(&error, "*already*");
    assert_file("taken.tilenoise", "z=2");

    g_free(tn_preset_rename("old", "OLD!", NULL));
    assert_file("old.tilenoise", "# OLD!\nz=1 # my note\r\n");
    g_autofree char *name = tn_preset_rename("old", "New one", NULL);
    g_assert_cmpstr(name, ==, "new-one");
    assert_file("new-one.tilenoise", "# New one\nz=1 # my note\r\n");
    assert_file("old.tilenoise", NULL);

    g_assert_true(tn_preset_delete("new-one", NULL));
    assert_file("new-one.tilenoise", NULL);
    g_assert_false(tn_preset_delete("fog", &error));
    assert_says(&error, "*built in*");
    g_assert_null(tn_preset_rename("fog", "Mine", &error));
    assert_says(&error, "*built in*");
}

static void remove_tree(const char *path) /* NOLINT(misc-no-recursion) */
{
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);

    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

static void run_and_tidy(const void *test)
{
    ((GTestFunc)test)();
    remove_tree(g_get_user_config_dir());
}

/* `data` is the checksum, or NULL for a full disk. */
static bool save_two_variants(void *data, TnRecipe *recipe, const char *folder, GError **error)
{
    g_autofree char *name = tn_preset_picture_name("leaf-00000000", data ? data : "ffffffff");
    g_mkdir_with_parents(folder, 0755);
    for (int variant = 0; variant < 2; variant++) {
        g_autofree char *path = tn_preset_picture_path(folder, name, variant);
        g_assert_true(g_file_set_contents(path, "", 0, NULL));
    }
    return data ? tn_recipe_set_text(recipe, 0, TN_SETTING(PICTURE), name, error)
                : tn_refuse(error, "full");
}

static void assert_picture(const char *picture, const char *last_file)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) files = tn_preset_picture_files(picture, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(files ? g_strv_length(files) : 0, ==, last_file ? 2 : 0);
    g_assert_true(!files || g_pattern_match_simple(last_file, files[1]));
}

static void test_pictures_go_with_their_preset(void)
{
    g_autoptr(TnRecipe) recipe = parse("[leaf] type=input");
    GError *error = NULL;

    g_free(
        tn_preset_save_with_pictures("Fall", recipe, false, save_two_variants, "0123abcd9", NULL));
    assert_picture("leaf-0123abcd", "*fall.pictures?leaf-0123abcd.2.png");
    assert_picture("leaf", NULL);
    g_assert_null(
        tn_preset_save_with_pictures("Fall", recipe, true, save_two_variants, NULL, NULL));
    assert_picture("leaf-0123abcd", "*");
    assert_picture("leaf-ffffffff", NULL);
    g_free(tn_preset_save_with_pictures("Fall", recipe, true, save_two_variants, "11112222", NULL));
    assert_picture("leaf-0123abcd", NULL);
    g_free(tn_preset_rename("fall", "Autumn", NULL));
    assert_picture("leaf-11112222", "*autumn.pictures?leaf-11112222.2.png");

    g_autofree char *folder = tn_preset_pictures_folder("autumn");
    g_autofree char *first = tn_preset_picture_path(folder, "leaf-11112222", 0);

    /* A folder in the file's place can be neither read nor replaced. */
    g_autofree char *file = g_strconcat(folder, "/../autumn.tilenoise", NULL);
    g_autofree char *aside = g_strconcat(file, ".aside", NULL);
    g_assert_cmpint(g_rename(file, aside), ==, 0);
    g_assert_cmpint(g_mkdir(file, 0700), ==, 0);
    g_assert_null(tn_preset_save("Autumn", recipe, true, NULL));
    g_assert_cmpint(g_rmdir(file), ==, 0);
    g_assert_cmpint(g_rename(aside, file), ==, 0);
    assert_picture("leaf-11112222", "*");

    g_assert_cmpint(g_remove(first), ==, 0);
    g_assert_null(tn_preset_picture_files("leaf-11112222", &error));
    assert_says(&error, "*\"autumn\" has lost*leaf-11112222.png*");
    g_assert_true(tn_preset_delete("autumn", NULL));
    g_assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

static void add_test(const char *name, GTestFunc test)
{
    g_test_add_data_func(name, (const void *)test, run_and_tidy);
}

int main(int argc, char **argv)
{
    use_scratch_config_folder();
    g_test_init(&argc, &argv, NULL);
    add_test("/presets/built-ins", test_built_ins);
    add_test("/presets/starting-from-a-preset", test_starting_from_a_preset);
    add_test("/presets/layers-over-presets", test_layers_over_presets);
    add_test("/presets/own-wins", test_own_preset_wins_over_a_later_one);
    add_test("/presets/curl-volume", test_curl_volume_is_right_in_file_order);
    add_test("/presets/circles-and-escapes", test_circles_and_escapes);
    add_test("/presets/broken-files", test_broken_files_hide_no_other);
    add_test("/presets/names", test_names);
    add_test("/presets/save", test_save);
    add_test("/presets/rename-and-delete", test_rename_and_delete);
    add_test("/presets/pictures", test_pictures_go_with_their_preset);
    return g_test_run();
}
