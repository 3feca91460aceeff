/* A square around each fleck. */
#include "shaders/basin_layout.h"

layout(std140, binding = BLOCK_PARAMS) uniform Params { film_params params; };
layout(location = 0) in vec4 leaf; /* a fleck */

out vec2 offset; /* from its centre, in its own frame, where its radius is 1 */
flat out vec4 traits;
flat out vec2 radius_and_glint;

void main()
{
    uint bits = uint(gl_InstanceID + 1) * 0x9e3779b9u;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    traits = unpackUnorm4x8(bits ^ bits >> 16);
    float radius = leaf.w * (0.45 + 2.1 * pow(traits.x, 5.0)) / params.pixel_mm + 1e-3;
    radius_and_glint = vec2(radius, 0.5 + 0.5 * sin(2.0 * leaf.z));
    vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (1.6 * radius + 1.0);
    offset = mat2(cos(leaf.z), -sin(leaf.z), sin(leaf.z), cos(leaf.z)) * corner / radius;
    gl_Position = vec4((leaf.xy + corner) * params.pixel_uv * 2.0 - 1.0, 0, 1);
}
