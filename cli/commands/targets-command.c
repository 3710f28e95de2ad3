/* tilenoise targets: lists the export targets, or prints the key file of one. */
#include "cli/cli.h"
#include "cli/console.h"
#include "core/export/targets.h"
#include "core/recipe/error.h"

#include <stdio.h>

bool tn_cli_targets(const TnArguments *arguments, GError **error)
{
    char **words = arguments->words;
    if (words[0] && words[1])
        return tn_refuse(error, "The command \"targets\" takes one name, not \"%s\" too.",
                         words[1]);
    if (words[0]) {
        const TnTarget *target = tn_target_find(words[0], error);
        if (target)
            fputs(target->text, stdout);
        return target != NULL;
    }

    int count = 0;
    const TnTarget *targets = tn_targets(&count);
    for (int i = 0; i < count; i++) {
        if (targets[i].problem)
            tn_cli_say("warning: %s", targets[i].problem);
        else
            printf("%-20s %s\n", targets[i].name, targets[i].label);
    }
    return true;
}
