/* The rows of the settings table. Each starts a line with its key, for setting-ids.py. */
#include "core/recipe/schema/table.h"

#include "core/noise/sources/table.h"
#include "core/recipe/schema/relevance.h"
#include "core/surface/channels/channel.h"
#include "core/surface/filters/filter.h"

#include <glib/gi18n-lib.h>

static const TnChoice bases[] = {
    {"perlin", N_("Clouds (Perlin)"), NULL},
    {"worley", N_("Cells (Worley)"), NULL},
    {"isotropic", N_("Gridless clouds"), NULL},
    {0},
};

static const TnChoice combinations[] = {
    {"f1", N_("Bubbles (F1)"), NULL},
    {"f2", N_("Facets (F2)"), NULL},
    {"f3", N_("Crystals (F3)"), NULL},
    {"f4", N_("Shards (F4)"), NULL},
    {"f2-f1", N_("Cracks (F2 - F1)"), NULL},
    {"f1+f2", N_("Dents (F1 + F2)"), NULL},
    {"f1*f2", N_("Pores (F1 × F2)"), NULL},
    {"f1/f2", N_("Webs (F1 / F2)"), NULL},
    {"custom", N_("Custom mix"), NULL},
    {"smooth", N_("Soft bubbles"), NULL},
    {"edge", N_("Even cracks (border distance)"), NULL},
    {"cell", N_("Mosaic (flat cells)"), NULL},
    {"stones", N_("Stones"), NULL},
    {0},
};

static const TnChoice metrics[] = {
    {"euclidean", N_("Round (Euclidean)"), NULL},
    {"squared", N_("Soft round (squared)"), NULL},
    {"manhattan", N_("Diamond (Manhattan)"), NULL},
    {"chebyshev", N_("Square (Chebyshev)"), NULL},
    {"minkowski", N_("Adjustable (Minkowski)"), NULL},
    {0},
};

static const TnChoice layouts[] = {
    {"grid", N_("Grid"), NULL},
    {"poisson", N_("Scattered (Poisson)"), NULL},
    {"hex", N_("Honeycomb"), NULL},
    {"brick", N_("Bricks"), NULL},
    {"relaxed", N_("Evenly spread"), NULL},
    {0},
};

static const TnChoice ranges[] = {
    {"fit", N_("Fit"), NULL},
    {"full", N_("Full contrast"), NULL},
    {"raw", N_("Raw values"), NULL},
    {"even", N_("Even (equalized)"), NULL},
    {0},
};

static const TnChoice bonds[] = {
    {"stack", N_("Stacked"), NULL},
    {"running", N_("Running"), NULL},
    {"random", N_("Random"), NULL},
    {"herringbone", N_("Herringbone"), NULL},
    {"basket", N_("Basket"), NULL},
    {"ashlar", N_("Ashlar (mixed sizes)"), NULL},
    {0},
};

static const TnChoice stamps[] = {
    {"dome", N_("Dome"), NULL},     {"disc", N_("Disc"), NULL},       {"cone", N_("Cone"), NULL},
    {"stroke", N_("Stroke"), NULL}, {"leaf", N_("Leaf"), NULL},       {"rock", N_("Rock"), NULL},
    {"box", N_("Box"), NULL},       {"polygon", N_("Polygon"), NULL}, {"star", N_("Star"), NULL},
    {"ring", N_("Ring"), NULL},     {"picture", N_("Picture"), NULL}, {0},
};

static const TnChoice profiles[] = {
    {"sine", N_("Smooth (sine)"), NULL},
    {"triangle", N_("Triangle"), NULL},
    {"saw", N_("Sawtooth"), NULL},
    {"square", N_("Square"), NULL},
    {0},
};

static const TnChoice weaves[] = {
    {"plain", N_("Plain"), NULL},
    {"twill", N_("Twill"), NULL},
    {"satin", N_("Satin"), NULL},
    {"knit", N_("Knit"), NULL},
    {0},
};

static const TnChoice ramp_shapes[] = {
    {"linear", N_("Linear"), NULL},
    {"radial", N_("Radial"), NULL},
    {"angular", N_("Angular"), NULL},
    {0},
};

static const TnChoice height_blends[] = {
    {"add", N_("Add"), NULL},
    {"replace", N_("Replace"), NULL},
    {"multiply", N_("Multiply"), NULL},
    {"max", N_("Keep the higher"), NULL},
    {"min", N_("Keep the lower"), NULL},
    {0},
};

static const TnChoice color_blends[] = {
    {"normal", N_("Normal"), NULL},
    {"multiply", N_("Multiply"), NULL},
    {"screen", N_("Screen"), NULL},
    {"overlay", N_("Overlay"), NULL},
    {0},
};

static const TnChoice span_blends[] = {
    {"normal", N_("Normal"), NULL},
    {"multiply", N_("Multiply"), NULL},
    {0},
};

static const TnChoice edge_rules[] = {
    {"wrap", N_("Wrap around"), NULL},
    {"shared", N_("Shared (for terrain)"), NULL},
    {0},
};

static const TnChoice projections[] = {
    {"flat", N_("Flat"), NULL},
    {"sphere", N_("Globe (latitude-longitude)"), NULL},
    {"polar", N_("Polar (around the middle)"), NULL},
    {0},
};

static const TnChoice anchors[] = {
    {"center", N_("Center"), NULL},
    {"corners", N_("Corners"), NULL},
    {"ends", N_("Ends"), NULL},
    {0},
};

static const TnChoice picture_channels[] = {
    {"gray", N_("Lightness"), NULL}, {"alpha", N_("Shape (alpha)"), NULL}, {"red", N_("Red"), NULL},
    {"green", N_("Green"), NULL},    {"blue", N_("Blue"), NULL},           {0},
};

static const TnChoice y_axes[] = {
    {"up", N_("Up (OpenGL)"), NULL},
    {"down", N_("Down (DirectX)"), NULL},
    {0},
};

/* Filled from the tables of sources and of maps. */
enum { MAX_TYPES = 64 };
static TnChoice types[MAX_TYPES + 1], outputs[TN_OUTPUT_COUNT + 1];

static double default_octaves(const TnContext *context)
{
    return tn_source(context->noise->type)->octaves;
}

static double default_gain(const TnContext *context)
{
    return tn_source(context->noise->type)->gain;
}

static double default_offset(const TnContext *context)
{
    return tn_source(context->noise->type)->offset;
}

static double default_roundness(const TnContext *context)
{
    return tn_source(context->noise->type)->sharp_corners ? 0 : 0.3;
}

static double default_frequency_z(const TnContext *context)
{
    return context->noise->frequency;
}

static double default_output(const TnContext *context)
{
    if (!context->is_plain)
        return TN_OUTPUT_COLOR;
    return context->noise->type == TN_TYPE_CURL ? TN_OUTPUT_VECTOR : TN_OUTPUT_HEIGHT;
}

static double default_stamp_size(const TnContext *context)
{
    if (context->noise->stamp == TN_STAMP_STROKE)
        return 0.08;
    return context->noise->type == TN_TYPE_SHAPE ? 0.5 : 1;
}

/* A stamp that was drawn in black must still have a height. */
static double default_picture_channel(const TnContext *context)
{
    const TnNoise *noise = context->noise;

    return noise->stamp == TN_STAMP_PICTURE && noise->type != TN_TYPE_INPUT ? TN_PICTURE_ALPHA
                                                                            : TN_PICTURE_GRAY;
}

static double default_stamp_sides(const TnContext *context)
{
    return context->noise->stamp == TN_STAMP_STAR ? 5 : 6;
}

static double default_stamp_length(const TnContext *context)
{
    const TnNoise *noise = context->noise;

    if (noise->stamp == TN_STAMP_STROKE)
        return 3;
    return noise->stamp == TN_STAMP_LEAF ? 2 * noise->stamp_size : noise->stamp_size;
}

/* The name's 32-bit FNV-1a hash. Saved recipes count on it. */
static double default_variation(const TnContext *context)
{
    uint32_t hash = 2166136261U;

    if (g_str_equal(context->layer, TN_BASE_LAYER))
        return 0;
    for (const char *letter = context->layer; *letter; letter++)
        hash = (hash ^ (uint8_t)*letter) * 16777619U;
    return hash;
}

static const TnGradient black_to_white = {2, {{0, {0, 0, 0}}, {1, {255, 255, 255}}}};
static const TnSpan whole_height = {true, 0, 1};
static const double replace_height = TN_HEIGHT_REPLACE;
static const TnPack occlusion_roughness_metallic = {3,
                                                    {{.output = TN_OUTPUT_OCCLUSION},
                                                     {.output = TN_OUTPUT_ROUGHNESS},
                                                     {.output = TN_OUTPUT_METALLIC}}};

#define PICTURE .scope = TN_SCOPE_PICTURE
#define IN_NOISE(field)                                                                            \
    .home = TN_HOME_NOISE, .per_channel = true, .offset = offsetof(TnNoise, field)
#define IN_LAYER(field) .home = TN_HOME_LAYER, .offset = offsetof(TnLayer, field)
#define IN_SETTINGS(field) PICTURE, .home = TN_HOME_SETTINGS, .offset = offsetof(TnSettings, field)
#define USES(flag) .uses = TN_USES_##flag
#define LIMITS(low, high, useful_low, useful_high)                                                 \
    .min = (low), .max = (high), .slider_min = (useful_low), .slider_max = (useful_high)
#define NUMBER(...) .kind = TN_KIND_NUMBER, LIMITS(__VA_ARGS__)
#define RATIO(...) NUMBER(__VA_ARGS__), .logarithmic = true
#define FRACTION NUMBER(0, 1, 0, 1)
#define WHOLE(...) .kind = TN_KIND_WHOLE, LIMITS(__VA_ARGS__)
#define SEED .kind = TN_KIND_SEED, LIMITS(0, UINT32_MAX, 0, UINT32_MAX)
#define SPAN(low, high) .kind = TN_KIND_SPAN, LIMITS(low, high, low, high)
#define BOOLEAN .kind = TN_KIND_BOOLEAN, LIMITS(0, 1, 0, 1)
#define CHOICE(list) .kind = TN_KIND_CHOICE, .choices = (list), .max = G_N_ELEMENTS(list) - 2

/* A derived default may read only the rows above it. Released defaults never change. */
/* clang-format off */
static TnSetting table[TN_MAX_SETTINGS + 1] = {
    {"type", N_("_Type"),
     N_("The kind of noise."),
     .kind = TN_KIND_CHOICE, .choices = types,
     .category = TN_CATEGORY_MAIN, IN_NOISE(type), .applies = tn_if_sourced},
    {"combine", N_("_Distance combination"),
     N_("What each cell looks like. F1 is the distance to the nearest point, F2 to the second "
        "nearest, and so on."),
     CHOICE(combinations), .category = TN_CATEGORY_MAIN, IN_NOISE(combine), .applies = tn_if_combined},
    {"frequency", N_("_Frequency"),
     N_("How many cells fit across the width. More cells make smaller features."),
     RATIO(0.1, 4096, 1, 256), .default_number = 8,
     .category = TN_CATEGORY_MAIN, IN_NOISE(frequency), USES(FREQUENCY)},
    {"octaves", N_("Octa_ves"),
     N_("How many scales of ever finer detail are added up."),
     WHOLE(1, TN_MAX_OCTAVES, 1, 12),
     .derive = default_octaves,
     .derived_text = "6 for eroded, 1 for worley and the patterns, else 5",
     .category = TN_CATEGORY_MAIN, IN_NOISE(octaves), USES(OCTAVES)},
    {"lacunarity", N_("_Lacunarity"),
     N_("How many times finer each octave is than the one before."),
     NUMBER(0.25, 8, 1, 4), .default_number = 2,
     .category = TN_CATEGORY_MAIN, IN_NOISE(lacunarity), USES(OCTAVES), .applies = tn_if_octaves},
    {"gain", N_("_Gain"),
     N_("The strength of each octave against the one before. For ridges, how much "
        "detail gathers on the crests."),
     NUMBER(0, 4, 0, 2.5), .derive = default_gain, .derived_text = "2 for ridged, else 0.5",
     .category = TN_CATEGORY_MAIN, IN_NOISE(gain), USES(OCTAVES), .applies = tn_if_octaves},
    {"offset", N_("Offs_et"),
     N_("Added to each octave, to lighten or darken. For ridges, the height of the crests."),
     NUMBER(-2, 2, -1, 1.5), .derive = default_offset, .derived_text = "1 for ridged, else 0",
     .category = TN_CATEGORY_MAIN, IN_NOISE(offset), USES(OFFSET), .applies = tn_if_shiftable},
    {"invert", N_("_Invert"),
     N_("Swap light and dark. Flow vectors turn around."),
     BOOLEAN, .category = TN_CATEGORY_MAIN, IN_NOISE(invert), .applies = tn_if_bounded},
    {"seed", N_("_Seed"),
     N_("Each seed gives another pattern with the same look."),
     SEED, .category = TN_CATEGORY_MAIN, IN_NOISE(seed), PICTURE, USES(SEED)},
    {"basis", N_("_Basis"),
     N_("The noise that billows and ridges are folded from."),
     CHOICE(bases),
     .category = TN_CATEGORY_CELLS, IN_NOISE(basis), USES(BASIS)},
    {"exponent", N_("Ridge e_xponent"),
     N_("How quickly the finer ridges weaken. Higher is smoother."),
     NUMBER(0, 4, 0, 2), .default_number = 1,
     .category = TN_CATEGORY_CELLS, IN_NOISE(exponent), USES(EXPONENT), .applies = tn_if_octaves},
    {"points", N_("La_yout"),
     N_("How the points that the cells grow from are laid out."),
     CHOICE(layouts), .category = TN_CATEGORY_CELLS, IN_NOISE(points), USES(LAYOUT)},
    {"jitter", N_("_Jitter"),
     N_("How far the points stray from a regular layout."),
     FRACTION, .default_number = 1,
     .category = TN_CATEGORY_CELLS, IN_NOISE(jitter), USES(LAYOUT), .applies = tn_if_lattice},
    {"points-per-cell", N_("Poi_nts per cell"),
     N_("The average number of scattered points in a cell."),
     NUMBER(0.5, 8, 0.5, 8), .default_number = 2,
     .category = TN_CATEGORY_CELLS, IN_NOISE(points_per_cell), USES(LAYOUT), .applies = tn_if_poisson},
    {"size-variation", N_("Si_ze variation"),
     N_("Lets some cells swell at the cost of their neighbors, which curves the borders."),
     FRACTION, .category = TN_CATEGORY_CELLS, IN_NOISE(size_variation), USES(SIZE_VARIATION)},
    {"metric", N_("Sh_ape"),
     N_("How distance is measured, which makes cells round, diamond-shaped or square."),
     CHOICE(metrics), .category = TN_CATEGORY_CELLS, IN_NOISE(metric), USES(DISTANCES)},
    {"minkowski-p", N_("S_quareness"),
     N_("The Minkowski power: under 1 is a star, 1 a diamond, 2 a circle, and more is squarer."),
     RATIO(0.5, 8, 0.5, 8), .default_number = 3,
     .category = TN_CATEGORY_CELLS, IN_NOISE(minkowski_p), USES(DISTANCES), .applies = tn_if_minkowski},
    {"smoothness", N_("S_moothness"),
     N_("How much soft bubbles melt into each other."),
     FRACTION, .default_number = 0.3,
     .category = TN_CATEGORY_CELLS, IN_NOISE(smoothness), .applies = tn_if_smooth},
    {"c1", N_("F_1 amount"),
     N_("The custom mix's share of the distance to the nearest point."),
     NUMBER(-4, 4, -2, 2), .default_number = 1,
     .category = TN_CATEGORY_CELLS, IN_NOISE(coefficients[0]), .applies = tn_if_custom},
    {"c2", N_("F_2 amount"),
     N_("The custom mix's share of the distance to the second nearest point."),
     NUMBER(-4, 4, -2, 2),
     .category = TN_CATEGORY_CELLS, IN_NOISE(coefficients[1]), .applies = tn_if_custom},
    {"c3", N_("F_3 amount"),
     N_("The custom mix's share of the distance to the third nearest point."),
     NUMBER(-4, 4, -2, 2),
     .category = TN_CATEGORY_CELLS, IN_NOISE(coefficients[2]), .applies = tn_if_custom},
    {"c4", N_("F_4 amount"),
     N_("The custom mix's share of the distance to the fourth nearest point."),
     NUMBER(-4, 4, -2, 2),
     .category = TN_CATEGORY_CELLS, IN_NOISE(coefficients[3]), .applies = tn_if_custom},

    {"gap", N_("_Mortar width"),
     N_("The width of the gap between stones, in cells."),
     NUMBER(0, 1, 0, 0.5), .default_number = 0.08,
     .category = TN_CATEGORY_STONES, IN_NOISE(gap), USES(GAP)},
    {"bevel", N_("_Bevel"),
     N_("The width of the slope from the mortar up to a stone's top, in cells."),
     FRACTION, .default_number = 0.2, .category = TN_CATEGORY_STONES, IN_NOISE(bevel), USES(BEVEL)},
    {"roundness", N_("Ro_undness"),
     N_("How worn the stones' corners are."),
     FRACTION, .derive = default_roundness, .derived_text = "0 for tiles and shape, else 0.3",
     .category = TN_CATEGORY_STONES, IN_NOISE(roundness), USES(ROUNDNESS)},
    {"height-variation", N_("Height v_ariation"),
     N_("How much the stones differ in height."),
     FRACTION, .category = TN_CATEGORY_STONES, IN_NOISE(height_variation), USES(HEIGHT_VARIATION)},
    {"tilt", N_("Ra_ndom tilt"),
     N_("How much each stone's top leans, in a direction of its own."),
     FRACTION, .category = TN_CATEGORY_STONES, IN_NOISE(tilt), USES(TILT)},

    {"bond", N_("_Bond"),
     N_("How the tiles are laid."),
     CHOICE(bonds), .default_number = TN_BOND_RUNNING,
     .category = TN_CATEGORY_PATTERN, IN_NOISE(bond), USES(BOND)},
    {"length-variation", N_("Le_ngth variation"),
     N_("How much the tiles differ in length, as planks do."),
     FRACTION,
     .category = TN_CATEGORY_PATTERN, IN_NOISE(length_variation), USES(LENGTH_VARIATION)},
    {"stamp", N_("Sta_mp"),
     N_("The shape that is drawn."),
     CHOICE(stamps), .category = TN_CATEGORY_PATTERN, IN_NOISE(stamp), USES(STAMPS)},
    {"stamp-size", N_("Stamp _width"),
     N_("How wide each stamp is, in cells. One shape is measured in widths of the picture."),
     RATIO(0.01, 4, 0.01, 4),
     .derive = default_stamp_size, .derived_text = "0.08 for stroke, else 0.5 for shape, else 1",
     .category = TN_CATEGORY_PATTERN, IN_NOISE(stamp_size), USES(STAMPS)},
    {"stamp-length", N_("Stam_p length"),
     N_("How long each stamp is, in the same unit as its width."),
     RATIO(0.01, 8, 0.01, 8), .derive = default_stamp_length,
     .derived_text = "3 for stroke, twice stamp-size for leaf, else as stamp-size",
     .category = TN_CATEGORY_PATTERN, IN_NOISE(stamp_length), USES(STAMPS)},
    {"stamp-angle", N_("Stamp _angle"),
     N_("Which way the stamps point, in degrees anticlockwise."),
     NUMBER(-180, 180, -180, 180),
     .category = TN_CATEGORY_PATTERN, IN_NOISE(stamp_angle), USES(STAMPS)},
    {"angle-variation", N_("Angle _jitter"),
     N_("How far the stamps stray from their angle. At 1 they point every way."),
     FRACTION,
     .category = TN_CATEGORY_PATTERN, IN_NOISE(angle_variation), USES(SCATTERING)},
    {"stamp-alternate", N_("Crosswise (_zigzag)"),
     N_("Turns every other stamp by a quarter, as on tread plate."),
     BOOLEAN, .category = TN_CATEGORY_PATTERN, IN_NOISE(stamp_alternate), USES(SCATTERING)},
    {"fill", N_("Densit_y"),
     N_("The share of the points that get a stamp."),
     FRACTION, .default_number = 1,
     .category = TN_CATEGORY_PATTERN, IN_NOISE(fill), USES(SCATTERING)},
    {"profile", N_("Profile"),
     N_("The shape of a wave, seen from the side."),
     CHOICE(profiles), .category = TN_CATEGORY_PATTERN, IN_NOISE(profile), USES(PROFILE)},
    {"weave", N_("Weave"),
     N_("The order in which the threads go over and under."),
     CHOICE(weaves), .category = TN_CATEGORY_PATTERN, IN_NOISE(weave), USES(WEAVE)},
    {"erosion", N_("Erosion amo_unt"),
     N_("How deeply gullies cut into the slopes."),
     FRACTION, .default_number = 0.5,
     .category = TN_CATEGORY_PATTERN, IN_NOISE(erosion), USES(EROSION)},
    {"picture", N_("Picture"),
     N_("Which of your pictures the layer reads. With none, it is the one that has the layer's "
        "name."),
     .kind = TN_KIND_NAME, .category = TN_CATEGORY_PATTERN, IN_LAYER(picture), USES(INPUT)},
    {"picture-channel", N_("Read"),
     N_("What is taken from the picture. Its shape suits lettering and strokes of any color."),
     CHOICE(picture_channels),
     .derive = default_picture_channel, .derived_text = "alpha for a stamp, else gray",
     .category = TN_CATEGORY_PATTERN, IN_LAYER(picture_channel), USES(INPUT)},

    {"tile", N_("Sea_mless"),
     N_("Wrap around in x, y and z. Every count of cells is rounded to a whole number."),
     BOOLEAN, .default_number = true, .category = TN_CATEGORY_SPACE, IN_NOISE(tile), PICTURE, USES(SPACE)},
    {"stretch", N_("Stretch _upward"),
     N_("How many times taller than wide the features are."),
     RATIO(1.0 / 32, 32, 1.0 / 16, 16), .default_number = 1,
     .category = TN_CATEGORY_SPACE, IN_NOISE(stretch), USES(STRETCH)},
    {"angle", N_("_Angle"),
     N_("Turns the pattern, in degrees anticlockwise. To tile, the nearest angle that fits is "
        "used."),
     NUMBER(-180, 180, -180, 180),
     .category = TN_CATEGORY_SPACE, IN_NOISE(angle), USES(ANGLE)},
    {"warp", N_("_Warp"),
     N_("Bends the pattern by up to this many cells."),
     NUMBER(0, 4, 0, 2), .category = TN_CATEGORY_SPACE, IN_NOISE(warp), USES(SPACE)},
    {"warp-frequency", N_("Warp fre_quency"),
     N_("How many bends fit across the width."),
     RATIO(1, 256, 1, 64), .default_number = 4,
     .category = TN_CATEGORY_SPACE, IN_NOISE(warp_frequency), USES(SPACE), .applies = tn_if_warped},
    {"pan-x", N_("Pan _X"),
     N_("Moves the view to the right, in widths of the picture."),
     NUMBER(-1e6, 1e6, -1, 1), .category = TN_CATEGORY_SPACE, IN_NOISE(pan_x), PICTURE, USES(SPACE)},
    {"pan-y", N_("Pan _Y"),
     N_("Moves the view down, in heights of the picture."),
     NUMBER(-1e6, 1e6, -1, 1), .category = TN_CATEGORY_SPACE, IN_NOISE(pan_y), PICTURE, USES(SPACE)},
    {"dimensions", N_("Dime_nsions"),
     N_("2 is flat noise, and 3 is a slice through a volume. A stack of slices is always 3."),
     WHOLE(2, 3, 2, 3), .default_number = 2,
     .category = TN_CATEGORY_SPACE, IN_NOISE(dimensions), PICTURE, USES(DEPTH)},
    {"z", N_("Slice (_Z)"),
     N_("Where the slice lies in the volume, or the moment in an animation. 1 is a whole loop."),
     /* The last slice of a stack lies almost a loop past the first. */
     NUMBER(-1e6, 1e6 + 1, 0, 1),
     .category = TN_CATEGORY_SPACE, IN_NOISE(z), PICTURE,
     .applies = tn_if_animated},
    {"frequency-z", N_("De_pth frequency"),
     N_("How many cells fit along one loop of the volume. Fewer make a calmer animation."),
     RATIO(0.1, 4096, 1, 256), .derive = default_frequency_z, .derived_text = "as frequency",
     .category = TN_CATEGORY_SPACE, IN_NOISE(frequency_z), .applies = tn_if_volume},
    {"still", N_("Still"),
     N_("Uses the flat noise in every slice, so that it stands still in an animation."),
     BOOLEAN, .category = TN_CATEGORY_SPACE, IN_NOISE(still), .applies = tn_if_in_volume},
    {"skew", N_("S_kew"),
     N_("Slants the slice: how many loops deeper its bottom lies than its top."),
     NUMBER(-16, 16, -4, 4), .category = TN_CATEGORY_SPACE, IN_NOISE(skew), PICTURE,
     .applies = tn_if_volume},

    {"range", N_("R_ange"),
     N_("How values become black to white. Fit is the same at every size and in every frame. Full "
        "stretches the darkest and lightest pixel. Raw keeps the formula's values, and needs "
        "floating point. Even is like Fit, with every value equally common."),
     CHOICE(ranges),
     .category = TN_CATEGORY_TONE, IN_NOISE(range), .applies = tn_if_ranged},
    {"black", N_("Blac_k point"),
     N_("Values up to this become black."),
     FRACTION, .category = TN_CATEGORY_TONE, IN_NOISE(black), .applies = tn_if_leveled},
    {"white", N_("_White point"),
     N_("Values from this up become white."),
     FRACTION, .default_number = 1, .category = TN_CATEGORY_TONE, IN_NOISE(white), .applies = tn_if_leveled},
    {"gamma", N_("Ga_mma"),
     N_("Over 1 lightens the midtones, and under 1 darkens them."),
     RATIO(0.1, 10, 0.1, 10), .default_number = 1,
     .category = TN_CATEGORY_TONE, IN_NOISE(gamma), .applies = tn_if_leveled},
    {"curve", N_("C_urve"),
     N_("Reshapes the values after the black and white points, along a smooth curve."),
     .kind = TN_KIND_CURVE, .category = TN_CATEGORY_TONE, IN_NOISE(curve), .applies = tn_if_toned},
    {"bands", N_("_Bands"),
     N_("Repeats the run from black to white this many times, like contour lines."),
     WHOLE(1, 64, 1, 32), .default_number = 1,
     .category = TN_CATEGORY_TONE, IN_NOISE(bands), .applies = tn_if_toned},
    {"band-shift", N_("Ba_nd shift"),
     N_("Slides the bands along, by a part of one band."),
     FRACTION, .category = TN_CATEGORY_TONE, IN_NOISE(band_shift), .applies = tn_if_toned},
    {"band-cycles", N_("Color c_ycles"),
     N_("How many turns the bands make in one loop of an animation."),
     WHOLE(-16, 16, -4, 4), .category = TN_CATEGORY_TONE, IN_NOISE(band_cycles), .applies = tn_if_toned},

    {"enabled", N_("Ena_bled"),
     N_("A layer that is switched off changes no map, but other layers can still read it."),
     BOOLEAN, .default_number = true,
     .category = TN_CATEGORY_MASK, IN_LAYER(enabled), .applies = tn_if_surface},
    {"mask", N_("_Mask"),
     N_("Where the layer acts: the product of up to four signals."),
     .kind = TN_KIND_MASK, .reads_itself = true,
     .category = TN_CATEGORY_MASK, IN_LAYER(mask), .applies = tn_if_surface},
    {"mask-low", N_("Mask lo_w"),
     N_("Where the mask is under this, the layer does nothing. Raise it to cover less."),
     FRACTION, .category = TN_CATEGORY_MASK, IN_LAYER(mask_low), .applies = tn_if_masked},
    {"mask-high", N_("Mas_k high"),
     N_("Where the mask is over this, the layer acts in full. Close to the low end, the edge is "
        "sharp."),
     FRACTION, .default_number = 1,
     .category = TN_CATEGORY_MASK, IN_LAYER(mask_high), .applies = tn_if_masked},
    {"opacity", N_("O_pacity"),
     N_("How strongly the layer acts on every map."),
     FRACTION, .default_number = 1,
     .category = TN_CATEGORY_MASK, IN_LAYER(opacity), .applies = tn_if_surface},
    {"reach", N_("Re_ach"),
     N_("How far around the layer looks for crests and hollows, in widths of the picture."),
     RATIO(0.002, 0.05, 0.002, 0.05), .default_number = 0.006,
     .category = TN_CATEGORY_MASK, IN_LAYER(reach), .applies = tn_if_reaching},

    {"height", N_("Height s_pan"),
     N_("The layer's height where it is black, and where it is white."),
     SPAN(-1, 1), .base_default = &whole_height, .group_default = &whole_height,
     .category = TN_CATEGORY_SURFACE, IN_LAYER(height), .applies = tn_if_surface},
    {"height-blend", N_("Height _blend"),
     N_("How the layer's height joins the height beneath. With the higher or the lower, the "
        "layer shows only where it wins."),
     CHOICE(height_blends), .group_default = &replace_height,
     .category = TN_CATEGORY_SURFACE, IN_LAYER(height_blend), .applies = tn_if_raised},
    {"softness", N_("Soft_ness"),
     N_("By how much height the layer must win to show in full."),
     RATIO(0.001, 1, 0.001, 1), .default_number = 0.02,
     .category = TN_CATEGORY_SURFACE, IN_LAYER(softness), .applies = tn_if_competing},

    {"source", N_("So_urce"),
     N_("A signal that takes the place of the layer's noise."),
     .kind = TN_KIND_SIGNAL,
     .category = TN_CATEGORY_LINKS, IN_LAYER(source), .applies = tn_if_surface},
    {"warp-by", N_("_Warp by"),
     N_("A signal that pushes the layer's pattern aside, as a knot bends wood grain."),
     .kind = TN_KIND_SIGNAL,
     .category = TN_CATEGORY_LINKS, IN_LAYER(warp_by), .applies = tn_if_warpable},
    {"warp-x", N_("Warp _X"),
     N_("How far that signal pushes the pattern across, in widths of the picture."),
     NUMBER(-1, 1, -0.1, 0.1),
     .category = TN_CATEGORY_LINKS, IN_LAYER(warp_x), .applies = tn_if_pushed},
    {"warp-y", N_("Warp _Y"),
     N_("How far that signal pushes the pattern up and down, in widths of the picture."),
     NUMBER(-1, 1, -0.1, 0.1),
     .category = TN_CATEGORY_LINKS, IN_LAYER(warp_y), .applies = tn_if_pushed},
    {"per-cell", N_("_Per cell of"),
     N_("Each cell of this lower layer shows another part of the pattern, as each plank has its "
        "own grain."),
     .kind = TN_KIND_CELLS,
     .category = TN_CATEGORY_LINKS, IN_LAYER(per_cell), .applies = tn_if_movable},
    {"variation", N_("V_ariation"),
     N_("Added to the seed, to give this layer alone another pattern."),
     SEED, .derive = default_variation, .derived_text = "0 for base, else from the name",
     .category = TN_CATEGORY_LINKS, .applies = tn_if_seeded},

    {"output", N_("O_utput"),
     N_("What is drawn: the height, the colors, another map of the material, or four noises."),
     .kind = TN_KIND_CHOICE, .choices = outputs,
     .derive = default_output, .derived_text = "color with layers, vector for curl, else gray",
     .category = TN_CATEGORY_OUTPUT, IN_SETTINGS(map.output)},
    {"gradient", N_("Gr_adient"),
     N_("The colors that replace the run from black to white."),
     .kind = TN_KIND_GRADIENT, .base_default = &black_to_white,
     .category = TN_CATEGORY_COLOR, IN_LAYER(gradient), .applies = tn_if_colored},
    {"color-by", N_("Color b_y"),
     N_("The signal that picks a color from the gradient. Cell IDs give each stone its own."),
     .kind = TN_KIND_SIGNAL, .reads_itself = true,
     .category = TN_CATEGORY_COLOR, IN_LAYER(color_by), .applies = tn_if_paintable},
    {"color-blend", N_("Color _blend"),
     N_("How the layer's color joins the color beneath."),
     CHOICE(color_blends),
     .category = TN_CATEGORY_COLOR, IN_LAYER(color_blend), .applies = tn_if_coloring},
    {"pack", N_("Pac_ked maps"),
     N_("The maps that go into the channels of a packed output. A minus inverts one."),
     .kind = TN_KIND_PACK, .compound_default = &occlusion_roughness_metallic,
     .category = TN_CATEGORY_OUTPUT, IN_SETTINGS(map.pack), .applies = tn_if_packed},
    {"relief", N_("Relief de_pth"),
     N_("How high white stands above black, in widths of the picture."),
     NUMBER(0, 1, 0, 0.25), .default_number = 0.05,
     .category = TN_CATEGORY_OUTPUT, IN_SETTINGS(relief), .applies = tn_if_relief},
    {"y-axis", N_("Green _Y axis"),
     N_("Which way green points in normals, vectors and cell UVs. Unity, Godot and Blender expect "
        "up, and Unreal expects down. In a volume, vectors need down to swirl truly when the file "
        "is read row by row, as three.js and Godot do."),
     CHOICE(y_axes), .category = TN_CATEGORY_OUTPUT, IN_SETTINGS(y_axis), .applies = tn_if_directed},
    {"scale", N_("Sc_ale"),
     N_("Shows more of the material: every frequency is multiplied by this, and every length is "
        "divided by it."),
     RATIO(1.0 / 16, 16, 0.25, 4), .default_number = 1,
     .category = TN_CATEGORY_OUTPUT, PICTURE, .applies = tn_if_scalable},
    {"scale-z", N_("Scale _Z"),
     N_("Multiplies every depth frequency. Less makes a calmer animation."),
     RATIO(1.0 / 16, 16, 1.0 / 16, 4), .default_number = 1,
     .category = TN_CATEGORY_OUTPUT, PICTURE, .applies = tn_if_volume},
    {"antialias", N_("A_ntialias"),
     N_("Smooths hard edges, with this many samples each way in a pixel. 2 takes four times as "
        "long."),
     WHOLE(1, TN_MAX_ANTIALIAS, 1, TN_MAX_ANTIALIAS), .default_number = 1,
     .category = TN_CATEGORY_OUTPUT, IN_SETTINGS(antialias), .applies = tn_if_averaged},
    {"edges", N_("_Border pixels"),
     N_("Shared makes the last row and column repeat the first, or meet the next tile's, as "
        "terrain engines need."),
     CHOICE(edge_rules), .category = TN_CATEGORY_OUTPUT, IN_SETTINGS(edges)},
    {"projection", N_("Pro_jection"),
     N_("A globe is a map for a planet or a sky, with no seam and no pinched poles. Polar wraps "
        "the tile around the middle, for portals and shockwaves."),
     CHOICE(projections), .category = TN_CATEGORY_OUTPUT, IN_SETTINGS(projection)},
    {"dither", N_("Dither"),
     N_("Adds the faintest grain, so that slow ramps show no bands at 8 bits."),
     BOOLEAN, .category = TN_CATEGORY_OUTPUT, IN_SETTINGS(dither)},

    {"stamp-sides", N_("Sides"),
     N_("How many sides a polygon has, or how many points a star."),
     WHOLE(3, TN_MAX_STAMP_SIDES, 3, 12),
     .derive = default_stamp_sides, .derived_text = "5 for star, else 6",
     .category = TN_CATEGORY_PATTERN, IN_NOISE(stamp_sides), USES(STAMP_SIDES)},
    {"stamp-inner", N_("Inner radius"),
     N_("The size of a ring's hole, or of a star without its points, as a share of the whole."),
     NUMBER(0.05, 0.98, 0.05, 0.98), .default_number = 0.5,
     .category = TN_CATEGORY_PATTERN, IN_NOISE(stamp_inner), USES(STAMP_INNER)},
    {"stamp-bend", N_("Bend"),
     N_("Curves each stamp to its left, or to its right if negative. At 1 a long stamp is half a "
        "circle."),
     NUMBER(-1, 1, -1, 1), .category = TN_CATEGORY_PATTERN, IN_NOISE(stamp_bend), USES(STAMPS)},
    {"outline-variation", N_("Outline variation"),
     N_("How much leaves differ in outline, and bent stamps in their bend. At 1 they bend both "
        "ways."),
     FRACTION,
     .category = TN_CATEGORY_PATTERN, IN_NOISE(outline_variation), USES(OUTLINE_VARIATION)},
    {"ramp", N_("Ramp"),
     N_("How black turns to white: from top to bottom, outward from the middle, or around it."),
     CHOICE(ramp_shapes), .category = TN_CATEGORY_PATTERN, IN_NOISE(ramp), USES(RAMP)},
    {"shift-x", N_("Shift X"),
     N_("Moves this layer alone to the right, in widths of the picture."),
     NUMBER(-1000, 1000, -0.5, 0.5),
     .category = TN_CATEGORY_SPACE, IN_NOISE(shift_x), .applies = tn_if_travels},
    {"shift-y", N_("Shift Y"),
     N_("Moves this layer alone down, in widths of the picture."),
     NUMBER(-1000, 1000, -0.5, 0.5),
     .category = TN_CATEGORY_SPACE, IN_NOISE(shift_y), .applies = tn_if_travels},
    {"scroll-x", N_("Scroll X"),
     N_("How many whole tiles the layer travels to the right in one loop of an animation."),
     WHOLE(-16, 16, -4, 4), .category = TN_CATEGORY_SPACE, IN_NOISE(scroll_x), .applies = tn_if_travels},
    {"scroll-y", N_("Scroll Y"),
     N_("How many whole tiles the layer travels down in one loop of an animation. Fire rises with "
        "-1."),
     WHOLE(-16, 16, -4, 4), .category = TN_CATEGORY_SPACE, IN_NOISE(scroll_y), .applies = tn_if_travels},
    {"tint", N_("Tint"),
     N_("Recolors the layer: every color moves as the first of these two moves to the second."),
     .kind = TN_KIND_TINT, .category = TN_CATEGORY_COLOR, .applies = tn_if_tintable},
    {"material-scale", N_("Material scale"),
     N_("Shows more of this group's material, as Scale does for the whole picture."),
     RATIO(1.0 / 16, 16, 0.25, 4), .default_number = 1, .stands_for = TN_ROW_SCALE,
     .category = TN_CATEGORY_MAIN, .applies = tn_if_group},
    {"material-scale-z", N_("Material scale Z"),
     N_("Multiplies every depth frequency in this group."),
     RATIO(1.0 / 16, 16, 1.0 / 16, 4), .default_number = 1, .stands_for = TN_ROW_SCALE_Z,
     .category = TN_CATEGORY_SPACE, .applies = tn_if_group_in_volume},
    {"material-relief", N_("Material relief"),
     N_("How deep this group's own layers take its surface to be, when they look for crests, "
        "hollows and slopes."),
     NUMBER(0, 1, 0, 0.25), .default_number = 0.05, .stands_for = TN_ROW_RELIEF,
     .category = TN_CATEGORY_SURFACE, .applies = tn_if_group},
    {"material-seed", N_("Material seed"),
     N_("Added to the seed of every layer in this group."),
     SEED, .stands_for = TN_ROW_SEED, .category = TN_CATEGORY_LINKS, .applies = tn_if_group},
    {"in-cell", N_("In each cell of"),
     N_("Draws this shape, ramp or picture once in every cell of a lower layer, as bolts on "
        "panels. Sizes and shifts are then shares of a cell's narrow side."),
     .kind = TN_KIND_CELLS, .category = TN_CATEGORY_PATTERN, IN_LAYER(in_cell), .applies = tn_if_fits_cells},
    {"anchor", N_("Anchor"),
     N_("Where in each cell it is drawn. At the corners or the ends, a shift moves it inward."),
     CHOICE(anchors), .category = TN_CATEGORY_PATTERN, IN_NOISE(anchor), .applies = tn_if_in_cell},
    {"fill-by", N_("Density by"),
     N_("A signal that is read at the middle of each stamp, and sets its chance to be drawn. "
        "Unlike a mask, it cuts no stamp in half."),
     .kind = TN_KIND_SIGNAL, .category = TN_CATEGORY_PATTERN, IN_LAYER(fill_by), .applies = tn_if_scattered},
    {"angle-by", N_("Angle by"),
     N_("A signal that is read at the middle of each stamp, and turns it. White is one whole turn "
        "anticlockwise."),
     .kind = TN_KIND_SIGNAL, .category = TN_CATEGORY_PATTERN, IN_LAYER(angle_by), .applies = tn_if_scattered},
    {"picture-repeat", N_("Copies"),
     N_("How many whole copies of the picture lie across the tile. At 0 it stays where it lies, "
        "whatever the scale."),
     WHOLE(0, 256, 0, 16),
     .category = TN_CATEGORY_PATTERN, IN_NOISE(picture_repeat), USES(INPUT), .applies = tn_if_repeatable},
    {"seamless", N_("Make seamless"),
     N_("Makes a photograph tile: evens out its lighting, and joins its edges where they match."),
     BOOLEAN,
     .category = TN_CATEGORY_PATTERN, IN_LAYER(seamless), USES(INPUT), .applies = tn_if_whole_picture},
};
/* clang-format on */

static int row_count = TN_FIXED_ROWS;

/* `row` says all that the parameter does not. `field` lies in `layer`. */
static void add_row(const TnParameter *parameter, const TnLayer *layer, const void *field,
                    TnSetting row)
{
    if (!parameter->key)
        return;
    row.key = parameter->key;
    row.label = parameter->label;
    row.help = parameter->help;
    row.home = TN_HOME_LAYER;
    row.offset = (size_t)((const char *)field - (const char *)layer);
    if (row.kind != TN_KIND_CHOICE) {
        const bool has_slider = parameter->slider_max > parameter->slider_min;
        row.min = parameter->min;
        row.max = parameter->max;
        row.slider_min = has_slider ? parameter->slider_min : row.min;
        row.slider_max = has_slider ? parameter->slider_max : row.max;
    }
    table[row_count++] = row;
}

static void add_rows_from_the_core(void)
{
    static const TnLayer layer;

    for (int i = 0; i < TN_SURFACE_CHANNEL_COUNT; i++) {
        TnSetting row = {.kind = TN_KIND_SPAN,
                         .category = TN_CATEGORY_SURFACE,
                         .part = i,
                         .applies = tn_if_channel_shown};
        add_row(&tn_surface_channel(i)->span, &layer, &layer.channels[i].span, row);
        row = (TnSetting){CHOICE(span_blends), .category = TN_CATEGORY_SURFACE, .part = i,
                          .applies = tn_if_channel_written};
        add_row(&tn_surface_channel(i)->blend, &layer, &layer.channels[i].blend, row);
    }
    for (int i = 0; i < TN_FILTER_COUNT; i++) {
        TnSetting row = {.category = TN_CATEGORY_FILTERS, .part = i, .applies = tn_if_toned};
        add_row(&tn_filter(i)->amount, &layer, &layer.filters[i].amount, row);
        row.applies = tn_if_filter_on;
        row.kind = TN_KIND_SIGNAL;
        add_row(&tn_filter(i)->by, &layer, &layer.filters[i].by, row);
        row.kind = TN_KIND_NUMBER;
        row.logarithmic = true;
        row.default_number = 1;
        add_row(&tn_filter(i)->ratio, &layer, &layer.filters[i].ratio, row);
    }
}

static void take_choices_from_the_core(void)
{
    g_assert(tn_source_count() <= MAX_TYPES);
    for (int i = 0; i < tn_source_count(); i++)
        types[i] = (TnChoice){tn_source(i)->name, tn_source(i)->label, NULL};
    for (int i = 0; i < TN_OUTPUT_COUNT; i++) {
        const TnMapKind *map = tn_map_kind(i);
        outputs[i] = (TnChoice){map->name, map->label, map->alias};
    }
    for (TnSetting *setting = table; setting->key; setting++)
        if (setting->choices == types || setting->choices == outputs)
            setting->max = (setting->choices == types ? tn_source_count() : TN_OUTPUT_COUNT) - 1;
}

const TnSetting *tn_settings_table(int *count)
{
    static size_t ready;

    if (g_once_init_enter(&ready)) {
        take_choices_from_the_core();
        add_rows_from_the_core();
        g_once_init_leave(&ready, 1);
    }
    if (count)
        *count = row_count;
    return table;
}

const TnSetting *tn_setting_find(const char *key)
{
    TN_EACH_SETTING (setting)
        if (tn_same_term(key, setting->key))
            return setting;
    return NULL;
}

const TnSetting *tn_setting_at(size_t offset)
{
    const TnSetting *found = NULL;

    TN_EACH_SETTING (setting)
        if (setting->home == TN_HOME_LAYER && setting->offset <= offset &&
            (!found || setting->offset > found->offset))
            found = setting;
    return found;
}

const TnSetting *tn_channel_setting(int channel)
{
    return tn_setting_at(offsetof(TnLayer, channels) + channel * sizeof(TnChannelSettings));
}

TnOrderedPair tn_ordered_pair(int index)
{
    const TnOrderedPair pairs[TN_ORDERED_PAIRS] = {{TN_SETTING(BLACK), TN_SETTING(WHITE)},
                                                   {TN_SETTING(MASK_LOW), TN_SETTING(MASK_HIGH)}};
    return pairs[index];
}

const char *tn_category_label(TnCategory category)
{
    static const char *const labels[TN_CATEGORY_COUNT] = {
        N_("Noise"), N_("Cells"),   N_("Stones"), N_("Pattern"), N_("Space"),  N_("Tone"),
        N_("Mask"),  N_("Surface"), N_("Color"),  N_("Links"),   N_("Output"), N_("Filters"),
    };
    return labels[category];
}
