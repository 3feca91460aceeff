/* Takes the pressure's gradient off each face, as far as it is open, and copies the result where it can be filtered. */
#include "shaders/basin_faces.glsl"
#include "shaders/basin_half.glsl"
#include "shaders/basin_solver.glsl"

layout(local_size_x = BASIN_GROUP, local_size_y = BASIN_GROUP) in;
layout(binding = BASIN_IMAGE_OUT, rgba16f) writeonly uniform image2D velocity;

void main()
{
    solver_level level = params.levels[0];
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (at.x > level.width || at.y > level.height)
        return;
    int index = face_index(at, level.width);
    ivec4 around = indices_around(level, at);
    vec4 face = faces[index];
    face.xy -= face.zw * (pressure[index_on(level, at)] - vec2(pressure[around.x], pressure[around.y]));
    faces[index].xy = face.xy;
    imageStore(velocity, at, vec4(nearest_halves(face.xy), face.zw));
}
