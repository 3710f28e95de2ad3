/* FastNoise2's nodes for each workload. Built only when meson is told where that library is. */
#include "bench/fastnoise-peer.h"

#include <FastNoise/FastNoise.h>
#include <algorithm>
#include <vector>

namespace
{

using FastSIMD::FeatureSet;

/* It is fastest in bands that stay in cache. */
const int BAND_ROWS = 32, BAND_SLICES = 4;

FastNoise::SmartNode<> make_octave(const PeerNoise &noise, FeatureSet set, float cell)
{
    if (noise.kind == PEER_F1 || noise.kind == PEER_F2_MINUS_F1) {
        using Cells = FastNoise::CellularDistance;
        auto cells = FastNoise::New<Cells>(set);
        if (!cells)
            return {};
        cells->SetScale(cell);
        cells->SetDistanceFunction(FastNoise::DistanceFunction::Euclidean);
        cells->SetReturnType(noise.kind == PEER_F1 ? Cells::ReturnType::Index0
                                                   : Cells::ReturnType::Index0Sub1);
        return cells;
    }
    auto perlin = FastNoise::New<FastNoise::Perlin>(set);
    if (perlin)
        perlin->SetScale(cell);
    return perlin;
}

template <typename Fractal>
FastNoise::SmartNode<> make_fractal(const FastNoise::SmartNode<> &octave, int count, FeatureSet set)
{
    auto fractal = FastNoise::New<Fractal>(set);
    fractal->SetSource(octave);
    fractal->SetOctaveCount(count);
    return fractal;
}

} // namespace

bool fill_fastnoise(const PeerNoise *noise, int side, int depth, bool avx512)
{
    FeatureSet set = avx512 ? FeatureSet::AVX512 : FeatureSet::AVX2;
    float cell = static_cast<float>(side / noise->frequency);
    FastNoise::SmartNode<> node = make_octave(*noise, set, cell);
    if (!node || node->GetActiveFeatureSet() != set)
        return false;
    if (noise->kind == PEER_RIDGED)
        node = make_fractal<FastNoise::FractalRidged>(node, noise->octaves, set);
    else if (noise->octaves > 1)
        node = make_fractal<FastNoise::FractalFBm>(node, noise->octaves, set);
    if (noise->warp > 0) {
        auto warp = FastNoise::New<FastNoise::DomainWarpGradient>(set);
        warp->SetSource(node);
        warp->SetScale(static_cast<float>(side / noise->warp_frequency));
        warp->SetWarpAmplitude(static_cast<float>(noise->warp) * cell);
        node = warp;
    }

    std::vector<float> band(static_cast<size_t>(side) * (depth ? side * BAND_SLICES : BAND_ROWS));
    for (int z = 0; z < depth; z += BAND_SLICES)
        node->GenUniformGrid3D(band.data(), 0, 0, static_cast<float>(z), side, side,
                               std::min(BAND_SLICES, depth - z), 1, 1, 1, 0);
    for (int y = 0; depth == 0 && y < side; y += BAND_ROWS) {
        int rows = std::min(BAND_ROWS, side - y);
        if (noise->dimensions == 3)
            node->GenUniformGrid3D(band.data(), 0, static_cast<float>(y), 0, side, rows, 1, 1, 1, 1,
                                   0);
        else
            node->GenUniformGrid2D(band.data(), 0, static_cast<float>(y), side, rows, 1, 1, 0);
    }
    return true;
}
