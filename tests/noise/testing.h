/* What the core's tests share: pictures from recipe text, and seeded random recipes. */
#ifndef TN_TESTING_H
#define TN_TESTING_H

#include "core/surface/plan.h"

#include <glib.h>

/* The recipe must be sound. Each input is given the same speckled painting. */
TnSettings *settings_of(const char *recipe);

/* That of the recipe's lowest layer. */
TnNoise noise_of(const char *recipe);

/* A plan with range=full already measured. */
TnPlan *plan_of(const char *recipe, TnFrame frame);

typedef struct {
    int width, height, slices, channels;
    size_t count;
    float values[];
} Picture;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, g_free)

Picture *draw_settings(const TnSettings *settings, TnFrame frame);

/* The whole frame, from a recipe made as printf would. */
Picture *draw_frame(TnFrame frame, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define draw(width, height, ...) draw_frame((TnFrame){width, height, .depth = 0}, __VA_ARGS__)

/* Coordinates wrap. */
float value_at(const Picture *picture, int x, int y, int slice, int channel);

double largest_difference(const Picture *a, const Picture *b);
double mean_of(const Picture *picture);

/* The first octave's TnPoints. */
GArray *points_of(const char *recipe, TnFrame frame);

/* One of the words. */
const char *pick_word(GRand *random, const char *words);

/* Where the points lie, and how distance is measured. */
char *random_cells(GRand *random);

/* Any noise, with one channel or curl's three. It tiles, and has its default tone. */
char *random_noise(GRand *random);

/* Any noise, tone and output. */
char *random_recipe(GRand *random);

/* `usual`, or twenty times as many with "-m thorough". */
int case_count(int usual);

#endif
