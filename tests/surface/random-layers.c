#include "tests/surface/random-layers.h"

#include <string.h>

typedef struct {
    GRand *random;
    LayerKinds kinds;
    GString *text;
    const char *group; /* its path with a slash, or "" */
    int index;
    bool has_cells[8], is_group[8];
} Writer;

/* Once in `odds` times. */
static bool chance(const Writer *writer, int odds)
{
    return g_rand_int_range(writer->random, 0, odds) == 0;
}

static bool maybe(Writer *writer, int odds, const char *key, const char *values)
{
    if (!chance(writer, odds))
        return false;
    g_string_append_printf(writer->text, " %s=%s", key, pick_word(writer->random, values));
    return true;
}

static void add_signal(Writer *writer, const char *before, bool may_be_own)
{
    bool sizeless = writer->kinds == SIZELESS_LAYERS;
    g_string_append_printf(writer->text, "%s%s", before, chance(writer, 3) ? "-" : "");
    int choices = writer->index + may_be_own;
    if (choices == 0 || chance(writer, 3)) {
        g_string_append(writer->text,
                        pick_word(writer->random, sizeless ? "height crests hollows"
                                                           : "height crests hollows slope"));
        return;
    }
    int layer = g_rand_int_range(writer->random, 0, choices);
    if (writer->is_group[layer] && chance(writer, 2))
        g_string_append_printf(writer->text, "l%d/l1%s", layer, chance(writer, 2) ? ":mask" : "");
    else if (layer < writer->index && chance(writer, 6))
        g_string_append_printf(writer->text, "l%d:mask", layer);
    else if (writer->has_cells[layer] && chance(writer, 2))
        g_string_append_printf(writer->text, "l%d:%s", layer,
                               pick_word(writer->random, sizeless ? "id u v" : "id mortar u v"));
    else if (layer == writer->index)
        g_string_append(writer->text, "self");
    else
        g_string_append_printf(writer->text, "l%d", layer);
}

static void add_warp(Writer *writer)
{
    if (!chance(writer, 3))
        return;
    add_signal(writer, " warp-by=", false);
    maybe(writer, 1, "warp-x", "0 0.02 -0.05");
    maybe(writer, 1, "warp-y", "0.01 -0.04");
}

static void add_filters(Writer *writer)
{
    maybe(writer, 8, "grow", "0.01 -0.02 0.2");
    maybe(writer, 8, "chamfer", "0.03 0.25");
    if (maybe(writer, 8, "slope-blur", "0.02 0.2") && chance(writer, 2))
        add_signal(writer, " slope-blur-by=", false);
    if (maybe(writer, 8, "drip", "0.05 0.25") && chance(writer, 2))
        add_signal(writer, " drip-by=", false);
    if (maybe(writer, 6, "blur", "0.005 0.04 0.1"))
        maybe(writer, 2, "blur-stretch", "0.25 2");
}

static void add_noise(Writer *writer)
{
    /* Those with cells come first. */
    static const char *const NOISES[] = {
        "combine=f1",
        "combine=f2-f1 points=hex",
        "combine=stones points=relaxed bevel=0.4",
        "type=tiles bond=random bevel=0.3 length-variation=0.5",
        "type=weave",
        "type=scatter stamp=cone stamp-size=1.4",
        "type=perlin",
        "type=perlin angle=30",
        "type=ridged",
        "type=billow",
        "type=perlin-worley",
        "type=curl",
        "type=isotropic",
        "type=eroded",
        "type=waves angle=-50",
    };
    enum { WITH_CELLS = 6 };
    bool sizeless = writer->kinds == SIZELESS_LAYERS;
    int kind = g_rand_int_range(writer->random, 0, G_N_ELEMENTS(NOISES));
    /* Threads and stamps have rims that are a pixel wide. */
    while (sizeless && (strstr(NOISES[kind], "weave") || strstr(NOISES[kind], "scatter")))
        kind++;
    writer->has_cells[writer->index] = kind < WITH_CELLS;
    g_string_append_printf(writer->text, " %s", NOISES[kind]);
    maybe(writer, 1, "frequency", sizeless ? "2 3 4" : "4 5 7");
    maybe(writer, 1, "octaves", sizeless ? "1 2" : "1 1 2 4");
    maybe(writer, 5, "warp", "0.3");
    maybe(writer, 5, "still", "true");
    if (!sizeless)
        maybe(writer, 8, "range", "full");
    add_warp(writer);
    for (int lower = 0; lower < writer->index; lower++)
        if (writer->has_cells[lower] && chance(writer, 3)) {
            g_string_append_printf(writer->text, " per-cell=l%d", lower);
            break;
        }
}

static void add_layer(Writer *writer);

/* Groups lie two deep at most. */
// NOLINTBEGIN(misc-no-recursion)
static void add_group(Writer *writer)
{
    g_autofree char *path = g_strdup_printf("%sl%d/", writer->group, writer->index);
    Writer inner = {writer->random, writer->kinds, writer->text, path, .index = 0};
    maybe(writer, 2, "material-relief", "0.02");
    maybe(writer, 3, "material-seed", "7");
    for (int count = g_rand_int_range(writer->random, 2, 4); inner.index < count; inner.index++)
        add_layer(&inner);
    g_string_append_printf(writer->text, " [%sl%d]", writer->group, writer->index);
    writer->is_group[writer->index] = true;
}

static void add_layer(Writer *writer)
{
    bool has_noise = false;
    g_string_append_printf(writer->text, " [%sl%d]", writer->group, writer->index);
    if (writer->index > 0 && writer->index < 3 && strlen(writer->group) < 6 && chance(writer, 5))
        add_group(writer);
    else if (writer->index > 0 && chance(writer, 6))
        add_signal(writer, " frequency=4 source=", false);
    else
        has_noise = true;
    if (has_noise)
        add_noise(writer);
    else if (writer->kinds == FILTERED_LAYERS)
        add_warp(writer);
    if (writer->kinds == FILTERED_LAYERS)
        add_filters(writer);
    maybe(writer, 5, "black", "0.2");
    maybe(writer, 5, "invert", "true");
    maybe(writer, 1, "reach", "0.02 0.035 0.05");
    if (writer->index == 0) {
        maybe(writer, 1, "height", "0..1 0.1..0.8 0.9..0.2");
    } else {
        for (int i = 0, count = g_rand_int_range(writer->random, 0, 4); i < count; i++)
            add_signal(writer, i == 0 ? " mask=" : "*", true);
        maybe(writer, 2, "mask-low", "0.1 0.3");
        maybe(writer, 2, "mask-high", "0.5 0.8");
        maybe(writer, 10, "enabled", "false");
        maybe(writer, 3, "opacity", writer->group[0] ? "0.3 0.75" : "0.3 0.75 amount(0,0.9,1)");
        if (!chance(writer, 4))
            maybe(writer, 1, "height", "0..1 -0.2..0.3 0.6..0.1 0.4");
        maybe(writer, 1, "height-blend", "add add replace multiply max min");
        maybe(writer, 1, "softness", "0.05 0.3");
    }
    maybe(writer, 2, "gradient",
          "0:#804020 0:#102030,1:#f0e0a0 0.2:#f00,0.5:#0f0,0.9:#00f "
          "0:#000,.1:#f00,.2:#0f0,.3:#00f,.4:#ff0,.5:#0ff,.6:#f0f,.7:#888,1:#fff");
    if (chance(writer, 3))
        add_signal(writer, " color-by=", true);
    maybe(writer, 2, "color-blend", "multiply screen overlay");
    maybe(writer, 3, "roughness", "0.2 0..1 0.9..0.4");
    maybe(writer, 3, "metallic", "1 0..1");
    maybe(writer, 3, "glow", "0.5 1..0");
    maybe(writer, 4, "alpha", "0.5 1..0");
    maybe(writer, 4, "roughness-blend", "multiply");
}
// NOLINTEND(misc-no-recursion)

char *random_layers(GRand *random, LayerKinds kinds)
{
    Writer writer = {.random = random, .kinds = kinds, .text = g_string_new(NULL), .group = ""};
    g_string_printf(writer.text, "seed=%u", g_rand_int(random));
    maybe(&writer, 1, "relief", "0.01 0.03");
    maybe(&writer, 4, "y-axis", "down");
    for (int count = g_rand_int_range(random, 2, 8); writer.index < count; writer.index++)
        add_layer(&writer);
    if (strstr(writer.text->str, "amount("))
        maybe(&writer, 1, "dial:amount", "0.2 0.5 0.85");
    return g_string_free(writer.text, FALSE);
}
