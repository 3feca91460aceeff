/* One ink, traced back along the flow and blurred by as much as the paper allows. */
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D ink;
layout(binding = 1) uniform sampler2D velocity;
layout(binding = 2) uniform sampler2D paper;
layout(binding = 0, r32f) writeonly uniform image2D new_ink;

float ink_at(ivec2 at)
{
    return texelFetch(ink, clamp(at, ivec2(0), textureSize(ink, 0) - 1), 0).x;
}

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec2 from = vec2(at) + 0.5 - texelFetch(velocity, at, 0).xy;
    float carried = textureLod(ink, from / vec2(textureSize(ink, 0)), 0.0).x;
    float around = ink_at(at + ivec2(1, 0)) + ink_at(at - ivec2(1, 0)) + ink_at(at + ivec2(0, 1)) + ink_at(at - ivec2(0, 1));
    float blur = 0.012 + 0.028 * texelFetch(paper, at, 0).x;
    imageStore(new_ink, at, vec4(carried + blur * (around - 4.0 * texelFetch(ink, at, 0).x)));
}
