#include "plugin/host/progress.h"

#include "plugin/host/gimp-calls.h"

static void show_progress(double fraction, G_GNUC_UNUSED void *data)
{
    gimp_progress_update(fraction);
}

TnJob tn_job_with_progress(void)
{
    return (TnJob){.progress = show_progress};
}

void tn_add_sentence(GString *text, const char *format, ...)
{
    if (text->len > 0)
        g_string_append_c(text, ' ');
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(text, format, values);
    va_end(values);
}

void tn_tell(const GString *text)
{
    if (text->len > 0)
        gimp_message(text->str);
}
