/* All that changes slowly across the picture, for a pixel to fetch at once: where its ink lies, and the light. */
#include "shaders/basin_film.glsl"
#include "shaders/basin_half.glsl"

layout(local_size_x = BASIN_GROUP, local_size_y = BASIN_GROUP) in;
layout(binding = BASIN_SAMPLER_LIGHTING) uniform sampler2D lighting;
layout(binding = BASIN_IMAGE_OUT, rgba16f) writeonly uniform image2D next_view;

void main()
{
    ivec2 node = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(node, imageSize(next_view))))
        return;
    vec2 pixel = node_pixel(node), at = pixel;
    for (int i = params.drop_count - 1; i >= 0; i--)
        at = before_drop(params.drops[i], at);
    float light = textureLod(lighting, (pixel / params.cell + 0.5) / vec2(textureSize(lighting, 0)), 0.0).x;
    imageStore(next_view, node, vec4(nearest_halves(mapped(at) - pixel), light, 0));
}
