/* The least that any step on 16 bytes a cell can do. */
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) uniform usampler2D source;
layout(binding = 0, rgba32ui) writeonly uniform uimage2D target;

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    imageStore(target, at, texelFetch(source, at, 0));
}
