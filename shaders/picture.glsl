/* Fills the listed tiles of the picture with what colour_at gives, in strips two rows high. */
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

/* Points beyond the edge repeat the work of the last one, which costs less than a branch. */
void main()
{
    ivec2 last = ivec2(params.picture) - 1, upper = min(listed_point(), last);
    ivec2 lower = ivec2(upper.x, min(upper.y + 1, last.y));
    imageStore(picture, upper, colour_at(upper));
    imageStore(picture, lower, colour_at(lower));
}
