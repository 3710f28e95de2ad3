/* Prints the settings table in the dialog's order, as tab-separated fields, for
 * scripts/make-settings-page: a line for each setting, then a shorter one for each of its choices.
 */
#include "core/recipe/recipe.h"
#include "core/recipe/schema/tabs.h"

#include <stdio.h>

static void print_setting(const TnSetting *setting)
{
    g_autofree char *values = tn_setting_describe_values(setting);
    g_autofree char *default_number = tn_setting_describe_default(setting);

    printf("%s\t%s\t%s\t%s\t%s\t%s\t%s\n", tn_tab(tn_setting_tab(setting))->label, setting->key,
           setting->label, setting->help, values, default_number,
           setting->scope == TN_SCOPE_PICTURE ? "picture" : "layer");
    for (const TnChoice *choice = setting->choices; choice && choice->name; choice++)
        printf("%s%s%s\t%s\n", choice->name, choice->alias ? "` or `" : "",
               choice->alias ? choice->alias : "", choice->label);
}

int main(void)
{
    for (TnTab tab = 0; tab < TN_TAB_COUNT; tab++)
        for (TnCategory category = 0; category < TN_CATEGORY_COUNT; category++)
            TN_EACH_SETTING (setting)
                if (tn_setting_tab(setting) == tab && setting->category == category)
                    print_setting(setting);
    return 0;
}
