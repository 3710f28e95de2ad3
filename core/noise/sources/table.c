/* The table of sources, made from list.h, and which settings a noise uses. */
#include "core/noise/sources/table.h"

#define DECLARE(type, name) extern const TnSource tn_source_##name;
TN_EACH_SOURCE(DECLARE)

#define ADDRESS(type, name) [type] = &tn_source_##name,
static const TnSource *const SOURCES[] = {TN_EACH_SOURCE(ADDRESS)};

int tn_source_count(void)
{
    return (int)(sizeof SOURCES / sizeof SOURCES[0]);
}

const TnSource *tn_source(TnType type)
{
    return SOURCES[type];
}

unsigned tn_noise_uses(const TnNoise *noise)
{
    const TnSource *source = tn_source(noise->type);
    unsigned uses = source->uses | (source->also_uses ? source->also_uses(noise) : 0);
    /* The warp has a lattice of its own, and is measured in cells. */
    if (uses & TN_USES_SPACE && noise->warp > 0)
        uses |= TN_USES_FREQUENCY | TN_USES_STRETCH | TN_USES_SEED;
    if (uses & TN_USES_DISTANCES && noise->combine == TN_COMBINE_STONES)
        uses |= TN_USES_STONES;
    return uses;
}

bool tn_noise_has_cells(const TnNoise *noise)
{
    return tn_source(noise->type)->render_cells || tn_noise_uses(noise) & TN_USES_DISTANCES;
}

TnNoise tn_noise_of_cells(const TnNoise *noise)
{
    TnNoise cells = *noise;
    if (noise->type == TN_TYPE_WORLEY || !tn_source(noise->type)->render_cells) {
        cells.type = TN_TYPE_WORLEY;
        cells.octaves = 1;
    }
    return cells;
}
