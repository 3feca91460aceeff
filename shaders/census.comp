/* Marks the tiles of the lattice, and those of the picture, that lie near a cell which is open to water. */
#include "shaders/tiles.glsl"

layout(std140, binding = BLOCK_PARAMS) uniform Params { census_params params; };
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(std430, binding = BUFFER_CENSUS) buffer Census { uint patches[]; };

/* From `low` to `high` inclusive, in a grid whose patches start at `first`. */
void mark(ivec2 low, ivec2 high, ivec2 grid, int first)
{
    low = max(low, 0) / TILE;
    high = min(high, grid - 1) / TILE;
    int across = (grid.x - 1) / (PATCH * TILE) + 1;
    for (int y = low.y / PATCH; y <= high.y / PATCH; y++) {
        for (int x = low.x / PATCH; x <= high.x / PATCH; x++) {
            ivec2 from = max(low - PATCH * ivec2(x, y), 0), to = min(high + 1 - PATCH * ivec2(x, y), PATCH);
            atomicOr(patches[first + y * across + x], uint(PATCH_BITS(from.x, from.y, to.x, to.y)));
        }
    }
}

void mark_cells(ivec2 low, ivec2 high)
{
    vec2 scale = params.picture / params.lattice;
    mark(low, high, ivec2(params.lattice), 0);
    mark(ivec2(vec2(low - SHADE_REACH_CELLS) * scale), ivec2(vec2(high + 1 + SHADE_REACH_CELLS) * scale),
         ivec2(params.picture), params.first_picture_patch);
}

void main()
{
    ivec2 lattice = ivec2(params.lattice), at = listed_point();
    int top = lattice.y, bottom = -1;
    if (!is_within(at, lattice))
        return;
    do {
        bool open = texelFetch(flow, at, 0).w >= 1u << OWNER_SHIFT;
        top = open ? min(top, at.y) : top;
        bottom = open ? at.y : bottom;
    } while (walk_on(at, lattice));
    if (bottom < 0)
        return;
    ivec2 low = ivec2(at.x, top) - params.margin, high = ivec2(at.x, bottom) + params.margin;
    /* In floats: with whole numbers made from booleans, NVIDIA's compiler lost the wrapped copies. */
    vec2 over_edge = step(vec2(low), vec2(-1)) - step(params.lattice, vec2(high));
    ivec2 wrap = ivec2(over_edge * params.wraps * params.lattice);
    for (int copy = wrap == ivec2(0) ? 0 : 3; copy >= 0; copy--) {
        ivec2 shift = wrap * ivec2(copy & 1, copy >> 1);
        mark_cells(low + shift, high + shift);
    }
}
