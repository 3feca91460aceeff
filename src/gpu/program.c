#include "gpu/program.h"

#include "util/log.h"
#include "util/maths.h"

static void attach(GLuint program, GLenum stage, const struct shader_source *source, const char *defines)
{
    const char *parts[] = {"#version 310 es\n", defines, source->text};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, LENGTH(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char complaint[800] = "";
        glGetShaderInfoLog(shader, sizeof complaint, NULL, complaint);
        log_error("the GPU driver cannot compile %s: %s", source->name, complaint);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_program(GLuint program, const char *name)
{
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    char complaint[800] = "";
    glGetProgramInfoLog(program, sizeof complaint, NULL, complaint);
    log_error("the GPU driver cannot link %s: %s", name, complaint);
    glDeleteProgram(program);
    return 0;
}

GLuint gpu_program_compute(const struct shader_source *source, const char *defines)
{
    GLuint program = glCreateProgram();
    attach(program, GL_COMPUTE_SHADER, source, defines);
    return link_program(program, source->name);
}

GLuint gpu_program_draw(const struct shader_source *vertex, const struct shader_source *fragment)
{
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex, "");
    attach(program, GL_FRAGMENT_SHADER, fragment, "");
    return link_program(program, fragment->name);
}

void gpu_barrier(void)
{
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}
