/* Lays the floating ink on the paper. Most fixes at once, WITH_STAIN; the rest wets the cells, and bleeds. */
#include "shaders/basin_layout.h"
#include "shaders/cell.glsl"
#include "shaders/paper.glsl"

layout(local_size_x = BASIN_GROUP, local_size_y = BASIN_GROUP) in;
layout(binding = BASIN_SAMPLER_INK) uniform mediump sampler2D ink;

const vec2 STAIN_SHARE = vec2(0.9, 0.7);

/* The ink that is as dark on paper as this was on the water. */
vec2 quanta_of(vec2 amounts)
{
    return -COVER_GAMMA * log(1.0 - vec2(DENSE_COVER, LIGHT_COVER) * amounts) * float(INK_QUANTA) / ABSORBANCE;
}

#ifdef WITH_STAIN
layout(binding = IMAGE_STAIN, r32ui) uniform uimage2D stain;

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = imageSize(stain);
    if (any(greaterThanEqual(at, size)))
        return;
    /* The fibres drag each line a little. */
    Paper paper = unpack_paper(texelFetch(paper_texture, at, 0));
    vec2 from = vec2(at) + 0.5 + 0.1 * vec2(paper.mottle, paper.tooth + 0.5 * paper.fibre);
    vec2 laid = STAIN_SHARE * quanta_of(textureLod(ink, from / vec2(size), 0.0).xy);
    imageStore(stain, at, uvec4(pack_pair(unpack_pair(imageLoad(stain, at).x) + roundEven(laid))));
}
#else
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(binding = SAMPLER_FIXED) uniform usampler2D fixed_ink;
layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D same_flow;
layout(binding = IMAGE_WASH, rgba16f) writeonly uniform image2D wash;

const float DAMP = 0.12, WET_WITH_INK = 0.3;

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = textureSize(fixed_ink, 0);
    if (any(greaterThanEqual(at, size)))
        return;
    vec2 amounts = textureLod(ink, (vec2(at) + 0.5) / vec2(size), 0.0).xy;
    uvec4 texel = texelFetch(flow, at, 0);
    Cell cell = unpack_cell(texel);
    cell.surface += roundEven((DAMP + WET_WITH_INK * max(amounts.x, amounts.y)) * SOAKED);
    cell.ink = min(cell.ink + roundEven((1.0 - STAIN_SHARE) * quanta_of(amounts)), 65535.0);
    cell.owner = cell.owner == 0u ? uint(OWNER_LIMIT) : cell.owner;
    imageStore(same_flow, at, pack_cell(cell, texel.w));
    imageStore(wash, at, wash_of(cell, texelFetch(fixed_ink, at, 0)));
}
#endif
