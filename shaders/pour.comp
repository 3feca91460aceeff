/* Puts the brush's water, the ink that it carries and its push onto the surface. A cell touches only itself. */
#include "shaders/footprint.glsl"

layout(binding = SAMPLER_FIXED) uniform usampler2D fixed_ink;
layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D same_flow;
layout(binding = IMAGE_WASH, rgba16f) writeonly uniform image2D wash;

const float DEEPEST_POOL = 4.0;

void pour(inout Cell cell, int index, Footprint print, float taken)
{
    bool is_own = int(cell.owner) == dabs[index].owner;
    float laid = print.fresh * taken, soaked = print.under * dabs[index].soak * taken;
    if (dabs[index].is_wash != 0) {
        float missing = is_own ? print.under - (cell.rho + cell.surface) / (SOAKED * print.water) : print.fresh;
        laid = max(missing, 0.0);
    }
    float room = clamp(DEEPEST_POOL - cell.surface / SOAKED, 0.0, 1.0);
    float water = roundEven((laid * print.water + soaked) * room * SOAKED);
    if (water > 0.0) {
        vec2 amount = laid * (1.0 - print.staining) + soaked;
        cell.surface += water;
        cell.ink = min(cell.ink + roundEven(print.ink * (amount * room * float(INK_QUANTA))), 65535.0);
        if (cell.owner == 0u || dabs[index].is_wash != 0)
            cell.owner = uint(dabs[index].owner);
    }
    if (cell.rho + cell.surface > 0.0)
        cell.push = roundEven(mix(cell.push, dabs[index].push * float(PUSH_QUANTA), print.under));
}

void main()
{
    ivec2 at = touched_point();
    if (at.x >= params.width || at.y >= params.height)
        return;
    vec2 at_mm = (vec2(at) + 0.5) * params.cell_mm;
    uvec4 texel = texelFetch(flow, at, 0);
    Cell cell = unpack_cell(texel);

    uvec3 waiting = tile_words[gl_WorkGroupID.y].yzw;
    int index;
    while (take_dab(waiting, index)) {
        Footprint print = footprint(index, at_mm, 1.5 * params.cell_mm.x, -0.6 * params.cell_mm.x, -1.0, 1.9);
        pour(cell, index, print, acceptance(index, texel));
    }
    imageStore(same_flow, at, pack_cell(cell, texel));
    imageStore(wash, at, wash_of(cell, texelFetch(fixed_ink, at, 0)));
}
