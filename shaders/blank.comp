/* Makes every cell dry, clean paper. */
layout(local_size_x = TILE, local_size_y = TILE) in;
layout(binding = SAMPLER_PORES) uniform usampler2D pores;
layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D flow;
layout(binding = IMAGE_SPARE_FLOW, rgba32ui) writeonly uniform uimage2D spare_flow;
layout(binding = IMAGE_FIXED, rgba16ui) writeonly uniform uimage2D fixed_ink;
layout(binding = IMAGE_WASH, rgba16f) writeonly uniform image2D wash;

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = textureSize(pores, 0);
    if (any(greaterThanEqual(at, imageSize(flow))))
        return;
    uvec4 texel = uvec4(0, 0, 0, at.y < size.y ? texelFetch(pores, at, 0).x : 0u);
    imageStore(flow, at, texel);
    imageStore(spare_flow, at, texel);
    if (any(greaterThanEqual(at, size - 1)))
        return;
    imageStore(fixed_ink, at, uvec4(0));
    imageStore(wash, at, vec4(0));
}
