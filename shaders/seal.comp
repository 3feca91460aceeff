/* Presses a seal. Its paste takes unevenly, and misses the hollows of the paper where it is thin. */
#include "shaders/pair.glsl"
#include "shaders/paper.glsl"
#include "shaders/seal_layout.h"
#include "shaders/tiles.glsl"

layout(std140, binding = BLOCK_PARAMS) uniform Params { seal_params params; };
layout(binding = SAMPLER_SEAL_FACE) uniform mediump sampler2D face;
layout(binding = SAMPLER_NOISE) uniform mediump sampler2D noise;
layout(binding = IMAGE_STAIN, r32ui) uniform uimage2D seals;

vec4 blotches(vec2 on_face, float across)
{
    return textureLod(noise, on_face * (across / float(NOISE_SIZE)) + params.noise_seed, 0.0) - 0.5;
}

void main()
{
    ivec2 at = listed_point();
    if (!is_within(at, imageSize(seals)))
        return;
    Paper paper = unpack_paper(texelFetch(paper_texture, at, 0));
    vec2 offset_mm = (vec2(at) + 0.5) * params.pixel_mm - params.centre_mm;
    vec2 on_face = vec2(dot(offset_mm, params.across), dot(offset_mm, vec2(-params.across.y, params.across.x)));
    vec4 coarse = blotches(on_face, 3.5), fine = blotches(on_face, 14.0);
    float relief = textureLod(face, 0.5 + on_face + 0.014 * coarse.zw + 0.011 * fine.zw, 0.0).x;

    float pressure = 0.72 + dot(on_face, params.lean) + 0.5 * coarse.x + 0.3 * fine.x;
    float edge = smoothstep(0.25, 0.75, relief + relief * (0.3 * (pressure - 0.7) + 0.1 * paper.mottle));
    float takes = smoothstep(-0.15, 0.55, pressure + 0.13 * paper.tooth + 0.09 * paper.mottle + 0.06 * paper.fibre);
    float paste = edge * takes * clamp(0.68 + 0.36 * pressure, 0.0, 1.0);
    float before = unpack_pair(imageLoad(seals, at).x).x / float(INK_QUANTA);
    if (paste > 0.01)
        imageStore(seals, at, uvec4(pack_pair(vec2(mix(before, 1.0, paste) * float(INK_QUANTA), params.running_s))));
}
