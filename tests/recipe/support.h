/* Shorthand for the recipe tests. */
#ifndef TN_TESTS_RECIPE_SUPPORT_H
#define TN_TESTS_RECIPE_SUPPORT_H

#include "tests/support/kept-settings.h"

#include <string.h>

/* G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks, which fails the sanitizers' run. */
static inline void use_scratch_config_folder(void)
{
    g_autofree char *scratch = g_dir_make_tmp("tilenoise-XXXXXX", NULL);
    g_assert_true(scratch && g_setenv("XDG_CONFIG_HOME", scratch, TRUE));
    g_assert_cmpstr(g_get_user_config_dir(), ==, scratch);
}

static inline TnRecipe *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    TnRecipe *recipe = tn_recipe_parse(text, -1, &error);
    g_assert_no_error(error);
    return recipe;
}

static inline TnSettings *resolve_for(const char *text, TnDestination destination)
{
    return kept_settings(text, destination);
}

static inline TnSettings *resolve(const char *text)
{
    return resolve_for(text, (TnDestination){0});
}

/* `pairs` is what the saved text has after its version. */
static inline void assert_holds(const TnRecipe *recipe, const char *pairs)
{
    g_assert_nonnull(recipe);
    g_autofree char *text = tn_recipe_to_text(recipe, " ");
    g_autofree char *expected = g_strchomp(g_strdup_printf("version=3 %s", pairs));
    g_assert_cmpstr(text, ==, expected);
}

/* The pattern may have "*" in it. Clears the error. */
static inline void assert_says(GError **error, const char *pattern)
{
    if (!*error)
        g_error("no error, where \"%s\" was due", pattern);
    g_assert_true(g_utf8_validate((*error)->message, -1, NULL));
    if (!g_pattern_match_simple(pattern, (*error)->message))
        g_error("\"%s\" does not match \"%s\"", (*error)->message, pattern);
    g_clear_error(error);
}

static inline void assert_refused(const char *text, TnDestination destination, const char *pattern)
{
    g_autoptr(TnRecipe) recipe = parse(text);
    GError *error = NULL;
    g_autoptr(TnSettings) settings = NULL;

    g_assert_false((settings = tn_recipe_resolve(recipe, destination, &error)));
    assert_says(&error, pattern);
}

#endif
