#include "shaders/paper.glsl"
#include "shaders/tiles.glsl"

layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT) in;
layout(std140, binding = BLOCK_PARAMS) uniform Params { shade_params params; };
layout(binding = SAMPLER_WASH) uniform sampler2D wash;
layout(binding = SAMPLER_STAIN) uniform usampler2D stain;
layout(binding = IMAGE_PICTURE, rgba8) writeonly uniform image2D picture;

ivec2 listed_pixel()
{
    ivec2 within = ivec2(gl_WorkGroupID.x % uint(SHADE_TILES_ACROSS), gl_WorkGroupID.x / uint(SHADE_TILES_ACROSS));
    return (listed_tile() * SHADE_TILES_ACROSS + within) * TILE + ivec2(gl_LocalInvocationID.xy);
}

/* Optical depths. */
vec2 stain_at(ivec2 at)
{
    return vec2(unpack_pair(texelFetch(stain, at, 0).x)) * (ABSORBANCE / float(INK_QUANTA));
}
