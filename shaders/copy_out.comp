/* Copies patches of the cells or, WITH_PAIRS, of a texture of two inks such as the stain, for the CPU to read. */
#include "shaders/copy.glsl"

/* `whole` is the amount that becomes one unit. */
uint to_units(vec2 amounts, float whole)
{
    return pack_pair(roundEven(amounts * (float(params.unit) / whole)));
}

#ifdef WITH_PAIRS
layout(binding = SAMPLER_COPIED) uniform usampler2D pairs;

void copy_point(ivec2 at)
{
    words[batch_point()] = is_on_grid(at) ? to_units(unpack_pair(texelFetch(pairs, at, 0).x), float(INK_QUANTA)) : 0u;
}
#else
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(binding = SAMPLER_COPIED) uniform usampler2D fixed_ink;

uvec4 cell_in_units(ivec2 at)
{
    Cell cell = unpack_cell(texelFetch(flow, at, 0));
    uvec4 settled = texelFetch(fixed_ink, at, 0);
    /* Rounded up, so that a wet cell stays wet. */
    return uvec4(pack_pair(ceil(vec2(cell.rho, cell.surface) * (float(params.unit) / SOAKED))),
                 to_units(cell.ink, float(INK_QUANTA)), to_units(vec2(settled.xy), float(INK_QUANTA)),
                 settled.z | to_units(vec2(0, settled.w), float(LONGEST_HEAD_START)));
}

void copy_point(ivec2 at)
{
    uvec4 cell = is_on_grid(at) ? cell_in_units(at) : uvec4(0);
    uint first = 4u * batch_point();
    words[first] = cell.x;
    words[first + 1u] = cell.y;
    words[first + 2u] = cell.z;
    words[first + 3u] = cell.w;
}
#endif

void main()
{
    if (batch_point() == 0u)
        serial = params.serial;
    copy_point(grid_point());
}
