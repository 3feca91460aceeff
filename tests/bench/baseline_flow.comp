/* The usual way to write D2Q9: nine fp32 populations in three textures, pulled and collided on every cell. */
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D first_four;
layout(binding = 1) uniform sampler2D next_four;
layout(binding = 2) uniform sampler2D last_one;
layout(binding = 0, rgba32f) writeonly uniform image2D new_first_four;
layout(binding = 1, rgba32f) writeonly uniform image2D new_next_four;
layout(binding = 2, r32f) writeonly uniform image2D new_last_one;
layout(binding = 3, rgba16f) writeonly uniform image2D velocity;

const float OMEGA = 1.25, FASTEST = 0.08;

vec4 pulled(sampler2D populations, int x, int y)
{
    ivec2 from = ivec2(gl_GlobalInvocationID.xy) - ivec2(x, y);
    return texelFetch(populations, clamp(from, ivec2(0), textureSize(populations, 0) - 1), 0);
}

vec4 equilibrium(vec4 along, vec2 u)
{
    return 1.0 - 1.5 * dot(u, u) + along * (3.0 + 4.5 * along);
}

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 axial = vec4(pulled(first_four, 1, 0).x, pulled(first_four, 0, 1).y, pulled(first_four, -1, 0).z,
                      pulled(first_four, 0, -1).w);
    vec4 diagonal = vec4(pulled(next_four, 1, 1).x, pulled(next_four, -1, 1).y, pulled(next_four, -1, -1).z,
                         pulled(next_four, 1, -1).w);
    float resting = pulled(last_one, 0, 0).x;
    float rho = resting + dot(axial + diagonal, vec4(1));
    vec2 u = axial.xy - axial.zw + diagonal.xx + diagonal.wy - diagonal.yw - diagonal.zz;
    u = clamp(u / max(rho, 1e-6), -FASTEST, FASTEST);
    vec2 aslant = vec2(u.x + u.y, u.y - u.x);
    imageStore(new_first_four, at, mix(axial, rho / 9.0 * equilibrium(vec4(u, -u), u), OMEGA));
    imageStore(new_next_four, at, mix(diagonal, rho / 36.0 * equilibrium(vec4(aslant, -aslant), u), OMEGA));
    imageStore(new_last_one, at, mix(vec4(resting), rho * 4.0 / 9.0 * equilibrium(vec4(0), u), OMEGA));
    imageStore(velocity, at, vec4(u, rho, 0));
}
