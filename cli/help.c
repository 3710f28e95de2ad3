/* tilenoise --help: the commands, the options, and every setting in the table. */
#include "cli/cli.h"
#include "core/export/formats/format-table.h"
#include "core/export/targets.h"
#include "core/recipe/recipe.h"

#include <stdio.h>
#include <string.h>

enum { KEY_WIDTH = 20, LINE_WIDTH = 79 };

static const char usage[] =
    "Usage:\n"
    "  tilenoise render [RECIPE] --size WxH[xD] -o OUT\n"
    "  tilenoise material [RECIPE] --size WxH -o DIR/NAME [--target NAME|FILE]\n"
    "  tilenoise points [RECIPE] --size WxH\n"
    "  tilenoise dials RECIPE\n"
    "  tilenoise presets\n"
    "  tilenoise targets [NAME]\n"
    "\n"
    "render writes one picture or stack that tiles, and a name such as frame-###.png\n"
    "gives a file for each slice. material writes all the maps that an engine wants.\n"
    "points prints the points that the cells grow from, as CSV. presets lists the\n"
    "names that preset=NAME takes. targets lists those that --target takes, or prints\n"
    "the file of one, to start your own from.\n"
    "\n"
    "RECIPE is a FILE.tilenoise, key=value pairs, or both. '[NAME]' opens a layer,\n"
    "and NAME.key=value sets one key of a layer that is there. dial:NAME=VALUE turns\n"
    "one of the dials that the command dials lists, and material=PRESET makes a layer\n"
    "of a whole preset.\n"
    "\n"
    "Examples:\n"
    "  tilenoise render combine=f2-f1 frequency=12 --size 512x512 -o cracks.png\n"
    "  tilenoise material preset=old-brick --size 512x512 --target gltf -o wall\n"
    "  tilenoise render preset=cloud-shape --size 64x64x64 --bits 8 -o cloud.dds\n"
    "\n";

static const char ending[] =
    "\n"
    "With output=rgba or density, a key that starts with red., green., blue. or\n"
    "alpha. sets one channel alone, as in red.type=perlin.\n"
    "\n"
    "Exit status: 0 on success, 2 for bad input, 1 for any other failure.\n";

static void print_entry(const char *key, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t column = KEY_WIDTH;

    printf("  %-*s", KEY_WIDTH - 2, key);
    for (char **word = words; *word; word++) {
        if (column + 1 + strlen(*word) > LINE_WIDTH) {
            printf("\n%*s", KEY_WIDTH, "");
            column = KEY_WIDTH;
        }
        printf(" %s", *word);
        column += 1 + strlen(*word);
    }
    putchar('\n');
}

static void print_setting(const TnSetting *setting)
{
    g_autofree char *values = tn_setting_describe_values(setting);
    g_autofree char *default_value = tn_setting_describe_default(setting);
    g_autofree char *text =
        g_strdup_printf("%s Values: %s. Default: %s.", setting->help, values, default_value);

    print_entry(setting->key, text);
}

static void print_files(void)
{
    int count = 0;
    const TnTarget *targets = tn_targets(&count);
    g_autofree char *extensions = tn_format_list(NULL);

    printf("\nOUT ends in one of:\n  %s\n\nTargets, of which the first is the default:\n",
           extensions);
    for (int i = 0; i < count; i++)
        print_entry(targets[i].name, targets[i].label);
}

static void print_settings(void)
{
    int count = 0;
    const TnSetting *table = tn_settings_table(&count);

    for (TnCategory category = 0; category < TN_CATEGORY_COUNT; category++) {
        printf("\n%s settings:\n", tn_category_label(category));
        for (int i = 0; i < count; i++) {
            if (table[i].category == category)
                print_setting(&table[i]);
        }
    }
}

void tn_cli_print_help(GOptionContext *options)
{
    g_autofree char *generated = g_option_context_get_help(options, TRUE, NULL);

    /* GOption's first paragraph is a usage line that knows nothing of the commands. */
    printf("%s%s\n", usage, g_strstrip(strstr(generated, "\n\n")));
    print_files();
    print_settings();
    fputs(ending, stdout);
}
