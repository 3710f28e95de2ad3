/* tilenoise presets: each preset's name and title. */
#include "cli/cli.h"
#include "cli/console.h"
#include "core/recipe/presets/presets.h"

#include <stdio.h>

bool tn_cli_presets(const TnArguments *arguments, GError **error)
{
    if (arguments->words[0])
        return tn_refuse(error, "The command \"presets\" takes no \"%s\".", arguments->words[0]);

    g_autoptr(GPtrArray) presets = tn_presets_list();
    for (guint i = 0; i < presets->len; i++) {
        const TnPreset *preset = presets->pdata[i];
        if (preset->recipe)
            printf("%-20s %s\n", preset->name, preset->title);
        else
            tn_cli_say("warning: %s", preset->problem);
    }
    return true;
}
