/* Copies the floating ink into a texture that is packed as the stain is or, WITH_RETURN, back from it. */
#include "shaders/basin_film.glsl"
#include "shaders/pair.glsl"

layout(local_size_x = BASIN_GROUP, local_size_y = BASIN_GROUP) in;

#ifdef WITH_RETURN
layout(binding = BASIN_SAMPLER_KEPT) uniform usampler2D kept;
layout(binding = BASIN_IMAGE_OUT, rgba16f) writeonly uniform image2D copy;

vec4 copied(ivec2 at)
{
    return vec4(min(unpack_pair(texelFetch(kept, at, 0).x) / float(INK_QUANTA), 1.0), 0, 0);
}
#else
layout(binding = BASIN_IMAGE_OUT, r32ui) writeonly uniform uimage2D copy;

uvec4 copied(ivec2 at)
{
    return uvec4(pack_pair(roundEven(texelFetch(ink, at, 0).xy * float(INK_QUANTA))));
}
#endif

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(copy))))
        imageStore(copy, at, copied(at));
}
