/* Fills the listed tiles of the picture with what colour_at gives. */
#include "shaders/pair.glsl"
#include "shaders/paper.glsl"
#include "shaders/tiles.glsl"

layout(std140, binding = BLOCK_PARAMS) uniform Params { shade_params params; };
layout(binding = SAMPLER_WASH) uniform mediump sampler2D wash;
layout(binding = SAMPLER_STAIN) uniform usampler2D stain;
layout(binding = IMAGE_PICTURE, rgba8) writeonly uniform image2D picture;

/* Optical depths. */
vec2 stain_at(ivec2 at)
{
    return unpack_pair(texelFetch(stain, at, 0).x) * (ABSORBANCE / float(INK_QUANTA));
}

vec4 colour_at(ivec2 at);

void main()
{
    ivec2 grid = ivec2(params.picture), at = listed_point();
    if (!is_within(at, grid))
        return;
    do
        imageStore(picture, at, colour_at(at));
    while (walk_on(at, grid));
}
