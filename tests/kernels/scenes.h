/* Random blocks, and the comparison of every way to render one. */
#ifndef TN_SCENES_H
#define TN_SCENES_H

#include "core/noise/field.h"
#include "core/noise/kernels/perlin/isotropic.h"
#include "core/noise/kernels/polar.h"
#include "tests/kernels/plain.h"
#include "tests/noise/testing.h"

/* As wide as AVX-512, in plain C. So there are two widths to compare on any CPU. */
extern const TnPerlinKernels tn_perlin_kernels_sixteen;
extern const TnWorleyKernels tn_worley_kernels_sixteen;
extern const TnPlaneKernels tn_plane_kernels_sixteen;
extern const TnIsotropicKernels tn_isotropic_kernels_sixteen;
extern const TnGulliesKernels tn_gullies_kernels_sixteen;
extern const TnPatternKernels tn_tiles_kernels_sixteen, tn_weave_kernels_sixteen,
    tn_knit_kernels_sixteen, tn_waves_kernels_sixteen;
extern const TnScatterKernels tn_scatter_kernels_sixteen;
extern const TnShapeKernels tn_shape_kernels_sixteen;
extern const TnPolarKernels tn_polar_kernels_sixteen;

typedef struct {
    const char *name;
    TnSimd simd; /* TN_SIMD_BEST stands for the sixteen plain lanes */
} InstructionSet;

/* Those that this CPU can run, once find_sets() has been called. */
extern InstructionSet sets[4];
extern int set_count;
void find_sets(void);

#define KERNELS(name, simd) ((simd) == TN_SIMD_BEST ? &name##_sixteen : TN_KERNELS(name, simd))

typedef struct {
    char recipe[600];
    TnField field;
    TnLattice lattice;
    TnBlock block;
    TnPlane displacement[TN_AXES];
    int slope_axis;
    TnCellMap map;
    TnPlane drawn[TN_LOCAL_PLANES];
} Scene;

/* Makes the field of the scene's recipe, and a block of any size that is displaced in any way. */
void start_scene(Scene *scene, GRand *random);

typedef void (*Draw)(TnSimd simd, const Scene *scene, TnScratch *scratch, TnPlane *out);

/* Every instruction set must give the same bits, and so must single rows. It fills `drawn`. */
void draw_every_way(Draw render, Scene *scene, int planes, TnScratch *scratch, GRand *random);

/* Returns whether there was a value to compare with. */
bool expect_near(const Scene *scene, double found, double wanted, double tolerance);

#endif
