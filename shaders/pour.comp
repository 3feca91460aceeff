/* Puts the brush's water, the ink that it carries and its push onto the surface. A cell touches only itself. */
#include "shaders/footprint.glsl"

layout(binding = SAMPLER_FIXED) uniform usampler2D fixed_ink;
layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D same_flow;
layout(binding = IMAGE_FIXED, rgba16ui) writeonly uniform uimage2D same_fixed_ink;
layout(binding = IMAGE_WASH, rgba16f) writeonly uniform image2D wash;

layout(location = 0) uniform uint running_s;

const float DEEPEST_POOL = 4.0;

/* A moving brush drags the water that it meets, but hardly what it has just laid. A resting one wells outward. */
vec2 push_at(int index, vec2 at_mm, Cell cell)
{
    vec2 outward = (at_mm - dabs[index].to.centre_mm) / (3.0 * dabs[index].to.radius_mm + 1.0);
    float drag = int(cell.owner) == dabs[index].owner ? 0.15 : 1.0;
    return dabs[index].soak > 0.0 ? clamp(outward, -1.0, 1.0) : dabs[index].push * drag;
}

void pour(inout Cell cell, int index, vec2 at_mm, Footprint print, float taken)
{
    bool is_own = int(cell.owner) == dabs[index].owner;
    float laid = print.fresh * taken, soaked = print.under * dabs[index].soak;
    if (dabs[index].is_wash != 0) {
        float missing = is_own ? print.under - water_of(cell) / (SOAKED * print.water) : print.fresh;
        laid = max(missing, 0.0);
    }
    float room = clamp(DEEPEST_POOL - cell.surface / SOAKED, 0.0, 1.0);
    float water = roundEven((laid * print.water + soaked) * room * SOAKED);
    if (water > 0.0) {
        vec2 amount = laid * (1.0 - print.staining) + soaked;
        cell.surface += water;
        cell.ink = min(cell.ink + roundEven(print.ink * (amount * room * float(INK_QUANTA))), 65535.0);
        /* A wash that took a half-covered cell over would leave it short, and ripple. */
        if (cell.owner == 0u || (dabs[index].is_wash != 0 && print.reached > 0.9))
            cell.owner = uint(dabs[index].owner);
    }
    if (water_of(cell) > 0.0)
        cell.push = roundEven(mix(cell.push, push_at(index, at_mm, cell) * float(PUSH_QUANTA), print.under));
}

void main()
{
    ivec2 at = touched_point();
    if (!is_within(at, ivec2(params.width, params.height)))
        return;
    vec2 at_mm = (vec2(at) + 0.5) * params.cell_mm;
    uvec4 texel = texelFetch(flow, at, 0);
    Cell cell = unpack_cell(texel);
    /* Inside the stain, and uneven, so that an edge which never bleeds shows no staircase. */
    Paper paper = unpack_paper(texelFetch(paper_texture, ivec2(at_mm / params.pixel_mm), 0));
    float ragged_mm =
        params.cell_mm.x * (clamp(params.pour_ragged_cells * paper.tooth, -0.5, 0.5) - params.pour_inset_cells);

    float reached = 0.0;
    uvec3 waiting = reaching_dabs();
    do {
        int index = take_dab(waiting);
        Footprint print = footprint(index, at_mm, 1.5 * params.cell_mm.x, ragged_mm, -1.0);
        pour(cell, index, at_mm, print, acceptance(index, texel));
        reached += print.reached;
    } while (waiting != uvec3(0));
    imageStore(same_flow, at, pack_cell(cell, texel.w));
    /* Even a dry brush dates the cells under its stain. */
    uvec4 settled = texelFetch(fixed_ink, at, 0);
    settled.z = reached > 0.0 ? running_s : settled.z;
    imageStore(same_fixed_ink, at, settled);
    imageStore(wash, at, wash_of(cell, settled));
}
