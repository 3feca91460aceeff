/* How much brighter or darker the floor and the surface are, at each corner of each cell. */
#include "shaders/basin_film.glsl"
#include "shaders/basin_velocity.glsl"

layout(local_size_x = BASIN_GROUP, local_size_y = BASIN_GROUP) in;
layout(binding = BASIN_IMAGE_OUT, rgba16f) writeonly uniform image2D lighting;

const vec2 TO_LAMP = vec2(-0.6, -0.8);

/* The ink's shadow on the floor is what shows that it floats. */
float ink_shadow(vec2 pixel)
{
    const float DEPTH_MM = 5.0, GOLDEN_ANGLE = 2.4;
    const int TAPS = 12;
    Origin origin = traced(pixel + TO_LAMP * (DEPTH_MM / params.pixel_mm));
    vec2 around = vec2(0);
    for (int tap = 0; tap < TAPS; tap++) {
        float angle = GOLDEN_ANGLE * float(tap), reach = 0.9 * sqrt((float(tap) + 0.5) / float(TAPS));
        around += stored_ink(origin.at + reach * vec2(cos(angle), sin(angle)) * params.cell);
    }
    return min(dot(floating_ink(origin, around / float(TAPS)), vec2(DENSE_COVER, LIGHT_COVER)), 1.0);
}

/* The walls shade the floor, and the water climbs them and catches the light. */
float basin_light(vec2 pixel)
{
    vec2 near_mm = pixel * params.pixel_mm, far_mm = (params.picture - pixel) * params.pixel_mm;
    vec2 shade = 0.2 * exp(near_mm / (16.0 * TO_LAMP)) + 0.09 * exp(far_mm / -7.0);
    vec2 rim_mm = min(near_mm, far_mm), from_lamp = pixel * params.pixel_uv - vec2(0.4, 0.35);
    float rim = min(rim_mm.x, rim_mm.y);
    return 0.03 - shade.x - shade.y - 0.17 * dot(from_lamp, from_lamp) + (0.09 * rim - 0.1) * exp(-0.4 * rim);
}

/* The surface dips where the water runs fast. */
float current_light(vec2 pixel)
{
    vec2 at = pixel / params.cell;
    float slope = length(velocity_at(at + TO_LAMP)) - length(velocity_at(at - TO_LAMP));
    return 0.09 * slope / (abs(slope) + 14.0);
}

float ripple_light(drop one, float distance_px)
{
    float behind_mm = (one.ripple_radius - distance_px) * params.pixel_mm;
    float within = max(1.0 - abs(behind_mm) / 18.0, 0.0);
    return one.ripple_height * within * within * sin(0.55 * behind_mm);
}

void main()
{
    ivec2 corner = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(corner, imageSize(lighting))))
        return;
    vec2 pixel = vec2(corner) * params.cell;
    float light = basin_light(pixel) + current_light(pixel) - 0.11 * ink_shadow(pixel);
    for (int i = 0; i < params.drop_count; i++)
        light += ripple_light(params.drops[i], distance(pixel, params.drops[i].centre));
    imageStore(lighting, corner, vec4(light));
}
