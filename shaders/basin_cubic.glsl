/*
 * Catmull-Rom from five bilinear taps, held within the four nearest texels so that it makes no new extremes.
 * `at` counts in texels, and nothing beyond `last` is read. A `keenness` above 1 gives back what the limit takes from fine lines.
 */
vec2 limited_cubic(sampler2D field, vec2 at, vec2 last, vec2 texel_uv, float keenness)
{
    vec2 corner = floor(at + 0.5), t = at + 0.5 - corner, s = 1.0 - t;
    vec2 dip = -0.5 * keenness * t * s, before = dip * s, after = dip * t, middle = 1.0 - dip;
    vec2 inner = (corner - 0.5 + (t + dip * (1.0 - 3.0 * t)) / middle) * texel_uv;
    vec2 low = (corner - 1.5) * texel_uv, high = min(corner + 1.5, last) * texel_uv;

    vec2 centre = textureLod(field, inner, 0.0).xy;
    vec2 across = before.x * (textureLod(field, vec2(low.x, inner.y), 0.0).xy - centre) +
                  after.x * (textureLod(field, vec2(high.x, inner.y), 0.0).xy - centre);
    vec2 down = before.y * (textureLod(field, vec2(inner.x, low.y), 0.0).xy - centre) +
                after.y * (textureLod(field, vec2(inner.x, high.y), 0.0).xy - centre);

    vec4 x = textureGather(field, corner * texel_uv, 0), y = textureGather(field, corner * texel_uv, 1);
    vec2 a = vec2(x.x, y.x), b = vec2(x.y, y.y), c = vec2(x.z, y.z), d = vec2(x.w, y.w);
    return clamp(centre + across + down, min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
}
