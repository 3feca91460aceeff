/* Carries the velocity along itself, adds viscosity and every force, and sets the walls and the fingers. */
#include "shaders/basin_cubic.glsl"
#include "shaders/basin_faces.glsl"
#include "shaders/basin_velocity.glsl"

layout(local_size_x = BASIN_GROUP, local_size_y = BASIN_GROUP) in;
layout(std140, binding = BLOCK_PARAMS) uniform Params { water_params params; };
layout(binding = BASIN_SAMPLER_WIND) uniform sampler2D wind;

/* Neighbours further away stand for a thicker liquid, which keeps any viscosity stable. */
vec2 viscous_change(vec2 at, vec2 axis)
{
    vec2 x = vec2(params.blur_reach, 0), y = x.yx;
    vec2 around = faces_at(at - x, axis) + faces_at(at + x, axis) + faces_at(at - y, axis) + faces_at(at + y, axis);
    return params.blur * (0.25 * around - faces_at(at, axis));
}

vec2 confinement(vec2 at)
{
    vec2 uphill = vec2(abs(curl_at(at + vec2(1, 0))) - abs(curl_at(at - vec2(1, 0))),
                       abs(curl_at(at + vec2(0, 1))) - abs(curl_at(at - vec2(0, 1))));
    return params.swirl * curl_at(at) * vec2(uphill.y, -uphill.x) / (length(uphill) + 1e-3);
}

/* Drag grows as the square. The rim shelters the water near it, or an even wind would only press on the far wall. */
vec2 wind_push(vec2 at)
{
    vec2 uv = at / basin_cells(), exposed = 4.0 * uv * (1.0 - uv);
    vec2 air = textureLod(wind, uv, 0.0).xy;
    return air * length(air) * params.wind_gain * (exposed.x * exposed.y);
}

vec2 tremor(vec2 at)
{
    vec2 sum = vec2(0);
    for (int i = 0; i < params.wave_count; i++) {
        wave one = params.waves[i];
        sum += one.stream * cos(dot(one.number, at) + one.phase) * vec2(one.number.y, -one.number.x);
    }
    return sum;
}

float free_speed(vec2 at, vec2 axis)
{
    vec2 from = carried(at, -params.step_s), cells = basin_cells();
    vec2 moved = limited_cubic(velocity, among_faces(from, axis), cells + axis - 0.5, 1.0 / (cells + 1.0), 1.0);
    moved = params.kept * (moved + viscous_change(from, axis)) + tremor(at);
#ifdef WITH_SWIRL
    moved += confinement(at);
#endif
    if (params.wind_gain.x > 0.0)
        moved += wind_push(at);
    return clamp(dot(moved, axis), -params.fastest, params.fastest);
}

/* In fifths, which the solver's bytes hold exactly. */
float openness(obstacle finger, vec2 at)
{
    vec2 way = finger.to - finger.from, offset = at - finger.from;
    float along = clamp(dot(offset, way) / (dot(way, way) + 1e-6), 0.0, 1.0);
    return 0.2 * roundEven(5.0 * clamp(length(offset - along * way) - finger.radius + 0.5, 0.0, 1.0));
}

/* Its velocity and how open it is. */
vec2 face(vec2 cell, vec2 axis)
{
    vec2 at = cell + 0.5 * axis.yx;
    float open = 1.0, solid_speed = 0.0;
    for (int i = 0; i < params.obstacle_count; i++) {
        float here = openness(params.obstacles[i], at);
        solid_speed = here < open ? dot(params.obstacles[i].velocity, axis) : solid_speed;
        open = min(open, here);
    }
    bool is_wall = dot(cell, axis) == 0.0 || any(greaterThanEqual(cell, basin_cells()));
    return is_wall ? vec2(0) : vec2(open * free_speed(at, axis) + (1.0 - open) * solid_speed, open);
}

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = textureSize(velocity, 0);
    if (any(greaterThanEqual(at, size)))
        return;
    vec2 left = face(vec2(at), vec2(1, 0)), top = face(vec2(at), vec2(0, 1));
    faces[face_index(at, size.x - 1)] = vec4(left.x, top.x, left.y, top.y);
}
