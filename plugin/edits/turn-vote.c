#include "plugin/edits/turn-vote.h"

#include "plugin/pixels/float-buffer.h"

#include <math.h>

/* Where the samples lie along an axis, and again from its other end, so that every turn lays the
 * grid on itself. They are uneven, or all might fall in the joints of a regular pattern. */
static const double PLACES[] = {0.031, 0.083, 0.149, 0.197, 0.271, 0.317, 0.389, 0.463};
enum { HALF = G_N_ELEMENTS(PLACES), SIDE = 2 * HALF, SAMPLES = SIDE * SIDE };

/* A sample that is further off counts no more, so that paint cannot outvote the rest. */
static const float MAX_DISTANCE = 0.1f;

typedef struct {
    float rgba[SAMPLES][4];
} Samples;

static int place_of(int index, int length)
{
    int from_end = (int)(PLACES[index < HALF ? index : SIDE - 1 - index] * length);
    return index < HALF ? from_end : length - 1 - from_end;
}

static Samples samples_of(TnItem drawable, TnTransfer transfer)
{
    g_auto(TnFloatBuffer) pixels = tn_float_buffer_open(drawable, false, transfer);
    const GeglRectangle *extent = gegl_buffer_get_extent(pixels.buffer);
    Samples samples;
    for (int i = 0; i < SAMPLES; i++) {
        GeglRectangle pixel = {place_of(i % SIDE, extent->width),
                               place_of(i / SIDE, extent->height), 1, 1};
        tn_float_buffer_read(&pixels, &pixel, samples.rgba[i]);
    }
    return samples;
}

/* Sample i of `one` is held against sample i + `shift` of the other. */
static double distance(const Samples *one, const Samples *other, int shift)
{
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        for (int c = 0; c < 3 && one->rgba[i][3] > 0; c++)
            sum +=
                fminf(fabsf(one->rgba[i][c] - other->rgba[(i + shift) % SAMPLES][c]), MAX_DISTANCE);
    }
    return sum;
}

static TnTransfer other_than(TnTransfer transfer)
{
    return transfer == TN_TRANSFER_SRGB ? TN_TRANSFER_LINEAR : TN_TRANSFER_SRGB;
}

bool tn_turn_vote_add(TnTurnVote *vote, TnItem drawable, TnItem reference, bool is_color)
{
    enum { UNRELATED = 5 * SIDE + 3 };
    TnTransfer transfer = is_color ? TN_TRANSFER_SRGB : vote->transfer;
    Samples then = samples_of(reference, transfer), now[2];
    now[0] = now[1] = reference == drawable ? then : samples_of(drawable, transfer);
    if (!is_color)
        tn_convert_transfer(transfer, other_than(transfer), now[1].rgba[0], 4, SAMPLES);

    for (TnOrientation turn = 0; turn < TN_ORIENTATIONS; turn++) {
        Samples turned;
        tn_orient_pixels(turn, then.rgba, sizeof then.rgba[0], turned.rgba,
                         SIDE * sizeof then.rgba[0], SIDE, SIDE);
        for (int i = 0; i < 2; i++)
            vote->distances[turn][i] += distance(&now[i], &turned, 0);
    }
    vote->chance += distance(&now[0], &then, UNRELATED);
    return distance(&then, &then, UNRELATED) > MAX_DISTANCE;
}

bool tn_turn_vote_result(const TnTurnVote *vote, TnOrientation *turn, TnTransfer *transfer)
{
    /* A pattern that looks the same when it is turned stays as it was. */
    const double clearly = 0.95, slack = 0.02;
    double best = INFINITY;
    for (int i = 0; i < 2; i++) {
        for (TnOrientation each = 0; each < TN_ORIENTATIONS; each++) {
            if (vote->distances[each][i] + slack >= clearly * best)
                continue;
            best = vote->distances[each][i];
            *turn = each;
            *transfer = i == 0 ? vote->transfer : other_than(vote->transfer);
        }
    }
    return best <= 0.9 * vote->chance + SAMPLES / 255.0;
}
