/* Puts copied patches back on blank cells or, WITH_PAIRS, on a texture of two inks. The water starts at rest. */
#include "shaders/copy.glsl"

/* `whole` is the amount that one unit becomes. */
vec2 from_units(uint word, float whole)
{
    return roundEven(unpack_pair(word) * (whole / float(params.unit)));
}

#ifdef WITH_PAIRS
layout(binding = IMAGE_COPIED, r32ui) writeonly uniform uimage2D pairs;

void restore_point(ivec2 at)
{
    imageStore(pairs, at, uvec4(pack_pair(from_units(words[batch_point()], float(INK_QUANTA)))));
}
#else
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D same_flow;
layout(binding = IMAGE_COPIED, rgba16ui) writeonly uniform uimage2D fixed_ink;
layout(binding = IMAGE_WASH, rgba16f) writeonly uniform image2D wash;

const float FULLEST = 1.5 * SOAKED;

void restore_point(ivec2 at)
{
    uint first = 4u * batch_point();
    uvec4 texel = texelFetch(flow, at, 0);
    Cell cell = unpack_cell(texel);
    vec2 water = from_units(words[first], SOAKED), mobile = from_units(words[first + 1u], float(INK_QUANTA));
    cell.rho = min(water.x, FULLEST);
    cell.surface = water.y;
    /* Resampling can leave ink with no water to carry it. */
    bool wet = water_of(cell) > 0.0;
    cell.ink = wet ? mobile : vec2(0);
    cell.owner = wet ? uint(OWNER_LIMIT) : 0u;
    vec2 settled = min(from_units(words[first + 2u], float(INK_QUANTA)) + mobile - cell.ink, 65535.0);
    uint head_start = min(uint(from_units(words[first + 3u], float(LONGEST_HEAD_START)).y), LONGEST_HEAD_START);
    uvec4 fixed_texel = uvec4(settled, words[first + 3u] & 0xffffu, head_start);
    imageStore(same_flow, at, pack_cell(cell, texel.w));
    imageStore(fixed_ink, at, fixed_texel);
    imageStore(wash, at, wash_of(cell, fixed_texel));
}
#endif

void main()
{
    ivec2 at = grid_point();
    if (is_on_grid(at))
        restore_point(at);
}
