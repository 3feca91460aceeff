/* Makes old ink a little paler: in the cells or, WITH_PIXELS, in the stain or, also WITH_SEALS, in the seals. */
#include "shaders/cell.glsl"
#include "shaders/fade_layout.h"
#include "shaders/tiles.glsl"

layout(std140, binding = BLOCK_PARAMS) uniform Params { fade_params params; };
layout(binding = SAMPLER_PLOTS) uniform mediump sampler2D plots; /* sheltered, ripe */
layout(binding = SAMPLER_FIXED) uniform usampler2D fixed_ink;

int grace_s; /* none in a ripe plot */

bool is_old(uint laid_s)
{
    return ((params.running_s - int(laid_s)) & (RUNNING_PERIOD_S - 1)) >= grace_s;
}

/* The share of it that a visit leaves. Darkness is what the eye sees, so black and grey both pale evenly. */
float kept(vec2 ink, float exposure)
{
    const float HALF_DARK = 2.3;
    float depth = dot(ink, ABSORBANCE) / float(INK_QUANTA), darkness = 1.0 - exp(-depth / HALF_DARK);
    float paler = max(darkness - exposure * (FADE_SHARE * darkness + FADE_FLOOR), 0.0);
    return min(-HALF_DARK * log(max(1.0 - paler, 1e-6)) / max(depth, 1e-6), 1.0);
}

#ifdef WITH_PIXELS
layout(binding = IMAGE_STAIN, r32ui) uniform uimage2D pairs;

void fade(ivec2 at, float exposure)
{
    uint word = imageLoad(pairs, at).x;
    if (word == 0u)
        return;
    vec2 pair = unpack_pair(word);
#ifdef WITH_SEALS
    float paste = floor(pair.x - exposure * float(INK_QUANTA) / (FADE_VISITS - 1.0));
    if (is_old(word >> 16))
        imageStore(pairs, at, uvec4(paste > 0.0 ? pack_pair(vec2(paste, pair.y)) : 0u));
#else
    /* A stain is as young as the youngest cell around it. */
    uvec4 laid_s = textureGather(fixed_ink, (vec2(at) + 0.5) * params.point_cells / vec2(textureSize(fixed_ink, 0)), 2);
    if (is_old(laid_s.x) && is_old(laid_s.y) && is_old(laid_s.z) && is_old(laid_s.w))
        imageStore(pairs, at, uvec4(pack_pair(floor(pair * kept(pair, exposure)))));
#endif
}
#else
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D same_flow;
layout(binding = IMAGE_FIXED, rgba16ui) writeonly uniform uimage2D same_fixed_ink;
layout(binding = IMAGE_WASH, rgba16f) writeonly uniform image2D wash;

void fade(ivec2 at, float exposure)
{
    uvec4 settled = texelFetch(fixed_ink, at, 0), texel = texelFetch(flow, at, 0);
    if (!is_old(settled.z))
        return;
    Cell cell = unpack_cell(texel);
    float share = kept(cell.ink + vec2(settled.xy), exposure);
    cell.ink = floor(cell.ink * share);
    settled.xy = uvec2(vec2(settled.xy) * share);
    imageStore(same_flow, at, uvec4(texel.xy, pack_pair(cell.ink), texel.w));
    imageStore(same_fixed_ink, at, settled);
    imageStore(wash, at, wash_of(cell, settled));
}
#endif

void main()
{
    ivec2 at = listed_point();
    if (at.x >= params.width || at.y < params.top || at.y >= params.bottom)
        return;
    vec2 uv = (vec2(at) + 0.5) * params.point_uv;
    grace_s = texelFetch(plots, ivec2(uv * vec2(textureSize(plots, 0))), 0).y > 0.5 ? 0 : params.grace_s;
    float open = 1.0 - textureLod(plots, uv, 0.0).x;
    if (open > 0.01)
        fade(at, open * params.strength);
}
