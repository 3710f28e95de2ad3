/* Evens out a photograph's lighting, as flat-field correction does: the picture is divided by a
 * smooth copy of itself. That copy is a local linear fit. A blur would level off at the edges,
 * just where the light differs most from the side that they are to meet. */
#include "core/inputs/seamless.h"

#include "core/noise/portable-math.h"

#include <string.h>

enum { GRID = 48, ROUNDS = 3 };

/* In sides of the picture: about the smallest patch that is taken for light, not for the material.
 */
static const double SIGMA = 0.12;
/* The most that a place is brightened or dimmed, and that a color's gain differs from gray's. */
static const double MAX_GAIN = 4, MAX_CAST = 1.2;

typedef double Grid[GRID][GRID];

/* Row i has the weights that give the fitted line's value at i. */
static void list_weights(Grid weights)
{
    for (int i = 0; i < GRID; i++) {
        double moments[3] = {0};
        for (int k = 0; k < GRID; k++) {
            const double distance = (k - i) / (SIGMA * GRID);
            weights[i][k] = tn_exp2(-distance * distance / (2 * G_LN2));
            moments[0] += weights[i][k];
            moments[1] += weights[i][k] * (k - i);
            moments[2] += weights[i][k] * (k - i) * (k - i);
        }
        for (int k = 0; k < GRID; k++)
            weights[i][k] *= (moments[2] - moments[1] * (k - i)) /
                             (moments[0] * moments[2] - moments[1] * moments[1]);
    }
}

/* Along the rows. It transposes, so two calls smooth both ways. */
static void smooth_rows(Grid weights, Grid from, Grid to)
{
    for (int y = 0; y < GRID; y++)
        for (int x = 0; x < GRID; x++) {
            to[x][y] = 0;
            for (int k = 0; k < GRID; k++)
                to[x][y] += weights[x][k] * from[y][k];
        }
}

static void sum_cells(const TnPicture *picture, int plane, Grid sums)
{
    memset(sums, 0, sizeof(Grid));
    for (int y = 0; y < picture->height; y++) {
        const uint16_t *row = tn_picture_plane(picture, plane) + (size_t)y * picture->width;
        for (int cell = 0, x = 0; cell < GRID; cell++) {
            uint32_t sum = 0;
            for (const int end = (cell + 1) * picture->width / GRID; x < end; x++)
                sum += row[x];
            sums[y * GRID / picture->height][cell] += sum;
        }
    }
}

/* Each round takes out what the last one left. What is transparent counts as even. */
static void find_gains(Grid sums, Grid alphas, Grid gains)
{
    Grid weights, lit, between;
    list_weights(weights);
    double sum = 0, alpha = 0;
    for (int y = 0; y < GRID; y++)
        for (int x = 0; x < GRID; x++) {
            sum += sums[y][x];
            alpha += alphas[y][x];
            gains[y][x] = 1;
        }
    for (int round = 0; sum > 0 && round < ROUNDS; round++) {
        for (int y = 0; y < GRID; y++)
            for (int x = 0; x < GRID; x++)
                lit[y][x] = alphas[y][x] > 0
                                ? gains[y][x] * (sums[y][x] / alphas[y][x]) / (sum / alpha)
                                : 1;
        smooth_rows(weights, lit, between);
        smooth_rows(weights, between, lit);
        for (int y = 0; y < GRID; y++)
            for (int x = 0; x < GRID; x++)
                gains[y][x] =
                    CLAMP(gains[y][x] / MAX(lit[y][x], 1 / MAX_GAIN), 1 / MAX_GAIN, MAX_GAIN);
    }
}

/* The cell whose middle comes before a pixel, and how far the pixel is toward the next. The lines
 * between the outermost cells go on to the edges. */
static int find_cell(int pixel, int size, double *share)
{
    const double at = (pixel + 0.5) * GRID / size - 0.5;
    const int cell = CLAMP((int)at, 0, GRID - 2);
    *share = at - cell;
    return cell;
}

// NOLINTBEGIN(*.Malloc): the analyzer misses g_autofree
static void apply_gains(TnPicture *picture, int plane, Grid gains)
{
    const int width = picture->width;
    g_autofree float *rows = g_new(float, (size_t)GRID *width);
    double share;
    for (int x = 0; x < width; x++)
        for (int y = 0, cell = find_cell(x, width, &share); y < GRID; y++)
            rows[y * width + x] =
                (float)(gains[y][cell] + share * (gains[y][cell + 1] - gains[y][cell]));
    for (int y = 0; y < picture->height; y++) {
        const float *upper = rows + (size_t)find_cell(y, picture->height, &share) * width,
                    *lower = upper + width;
        const float down = (float)share;
        uint16_t *values = tn_picture_plane(picture, plane) + (size_t)y * width;
        const uint16_t *alpha = tn_picture_plane(picture, TN_ALPHA) + (size_t)y * width;
        for (int x = 0; x < width; x++) {
            const int value =
                (int)((float)values[x] * (upper[x] + down * (lower[x] - upper[x])) + 0.5f);
            values[x] = CLAMP(value, 0, alpha[x]);
        }
    }
}
// NOLINTEND(*.Malloc)

void tn_even_lighting(TnPicture *picture)
{
    if (MIN(picture->width, picture->height) < GRID)
        return;
    struct {
        Grid sums[TN_RGBA], gray_sums, gray_gains, gains;
    } *grids = g_malloc0(sizeof *grids);
    double weights[TN_RGBA];
    tn_channel_weights(TN_PICTURE_GRAY, weights);
    for (int c = 0; c < TN_RGBA; c++) {
        sum_cells(picture, c, grids->sums[c]);
        for (int y = 0; y < GRID; y++)
            for (int x = 0; x < GRID; x++)
                grids->gray_sums[y][x] += weights[c] * grids->sums[c][y][x];
    }
    find_gains(grids->gray_sums, grids->sums[TN_ALPHA], grids->gray_gains);
    for (int c = 0; c < TN_ALPHA; c++) {
        find_gains(grids->sums[c], grids->sums[TN_ALPHA], grids->gains);
        for (int y = 0; y < GRID; y++)
            for (int x = 0; x < GRID; x++) {
                const double gray = grids->gray_gains[y][x];
                grids->gains[y][x] = CLAMP(grids->gains[y][x], gray / MAX_CAST, gray * MAX_CAST);
            }
        apply_gains(picture, c, grids->gains);
    }
    g_free(grids);
}
