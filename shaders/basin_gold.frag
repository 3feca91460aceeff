/* A torn scrap of leaf, with a crease. */
in vec2 offset;
flat in vec4 traits;
flat in vec2 radius_and_glint;
layout(location = 0) out mediump vec4 colour;

void main()
{
    const int SIDES = 5;
    float outside = -1.0;
    for (int side = 0; side < SIDES; side++) {
        vec2 chance = fract(traits.yz * float(7 * side + 3) + traits.w);
        float angle = (float(side) + 0.6 * chance.x) * radians(360.0) / float(SIDES);
        outside = max(outside, dot(offset, vec2(cos(angle), sin(angle))) - 0.4 - 0.55 * chance.y);
    }
    float glint = radius_and_glint.y + 0.2 * sin(3.0 * offset.x + 2.0 * sin(4.0 * offset.y + 9.0 * traits.z));
    colour = vec4(mix(vec3(0.7, 0.52, 0.18), vec3(0.96, 0.82, 0.44), glint),
                  clamp(0.5 - outside * radius_and_glint.x, 0.0, 1.0));
}
