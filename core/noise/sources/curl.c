/* Curl noise (Bridson, Hourihan and Nordenstam 2007): the curl of Perlin potentials, from their
 * analytic slopes, so that it has no divergence. */
#include "core/noise/sources/curl.h"

#include "core/noise/kernels/perlin/perlin.h"
#include "core/noise/sources/common.h"
#include "core/noise/warp.h"

#include <math.h>

static void prepare(TnField *field, const TnFrame *frame)
{
    for (int a = 0; a < TN_AXES; a++)
        tn_add_fractal(field, frame, TN_BASIS_PERLIN, field->noise.gain);
    field->scale = field->fractals->scale;
}

/* The slope of a plain Perlin sum along an axis, for each tile of length. */
static void render_slope(const TnFractal *fractal, const TnBasisNoise *basis, const TnBlock *block,
                         int axis, TnPlane *out)
{
    for (int k = 0; k < fractal->count; k++) {
        const TnOctave *octave = &fractal->octaves[k];
        if (octave->visibility == 0)
            continue;
        TnFold fold = {
            .first = k == 0,
            .weight = (float)(octave->weight * octave->lattice.axis[axis].count),
            .visibility = (float)octave->visibility,
        };
        TN_KERNELS(tn_perlin_kernels, basis->simd)
            ->add(&octave->lattice, block, axis, &fold, NULL, out);
    }
}

static void add_scaled(TnPlane *sum, const TnWindow *window, const TnPlane *term, float factor)
{
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x++)
            sum->at[y][x] += factor * term->at[y][x];
}

static void multiply(TnPlane *product, const TnWindow *window, const TnPlane *factor)
{
    for (int y = 0; y < window->height; y++)
        for (int x = 0; x < window->width; x++)
            product->at[y][x] *= factor->at[y][x];
}

/* Adds the potential's slope along `axis`, in the unit of length. The warp bends the potential
 * and not the vectors, so it enters by the chain rule. */
static void add_slope(const TnField *field, const TnBlock *block, int axis, double sign,
                      TnScratch *scratch, TnPlane *out)
{
    const TnSpace *space = &field->basis.space;
    double factor = sign / space->length[axis];
    add_scaled(out, &block->window, &scratch->slopes[axis], (float)factor);
    if (field->noise.warp == 0)
        return;
    for (int from = 0; from < block->dimensions; from++)
        for (int to = 0; to < block->dimensions; to++) {
            const TnLattice *warp = &field->warp[from];
            double rate =
                tn_space_step(space, field->noise.warp, from, to) * warp->axis[axis].count;
            if (rate == 0)
                continue;
            TnFold alone = {.first = true, .weight = 1, .visibility = 1};
            TN_KERNELS(tn_perlin_kernels, field->basis.simd)
                ->add(warp, block, axis, &alone, NULL, &scratch->signal);
            multiply(&scratch->signal, &block->window, &scratch->slopes[to]);
            add_scaled(out, &block->window, &scratch->signal, (float)(factor * rate));
        }
}

void tn_field_render_curl(const TnField *field, const TnBlock *block, TnScratch *scratch,
                          TnPlane out[TN_AXES])
{
    TnBlock warped = tn_field_warp(field, block, scratch);
    for (int a = 0; a < TN_AXES; a++)
        tn_plane_fill(&out[a], &block->window, 0);
    /* The first potential points along z, and is the only one in 2D. */
    int potentials = block->dimensions == 2 ? 1 : 3;
    for (int p = 0; p < potentials; p++) {
        int along = (TN_Z + p) % TN_AXES, next = p, last = (p + 1) % TN_AXES;
        for (int a = 0; a < block->dimensions; a++)
            if (a != along || field->noise.warp > 0)
                render_slope(&field->fractals[p], &field->basis, &warped, a, &scratch->slopes[a]);
        add_slope(field, block, last, 1, scratch, &out[next]);
        add_slope(field, block, next, -1, scratch, &out[last]);
    }
}

static void render_length(const TnField *field, const TnBlock *block, TnScratch *scratch,
                          TnPlane *out)
{
    TnPlane *parts = scratch->parts;
    tn_field_render_curl(field, block, scratch, parts);
    for (int y = 0; y < block->window.height; y++)
        for (int x = 0; x < block->window.width; x++) {
            float u = parts[TN_X].at[y][x], v = parts[TN_Y].at[y][x], w = parts[TN_Z].at[y][x];
            out->at[y][x] = sqrtf(u * u + v * v + w * w);
        }
}

const TnSource tn_source_curl = {
    .name = "curl",
    .label = TN_LABEL("Flow (curl)"),
    .octaves = 5,
    .gain = 0.5,
    .uses = TN_USES_FRACTAL,
    .prepare = prepare,
    .render = render_length,
};
