// The whole idea of terramorph in one file: two heightmaps as textures, a flat grid, and a vertex
// shader that lifts and lights it with the program's own shaders/surface.glsl. docs/morph.md walks
// through it.
//
//     build/example [BLEND]    W and S fly, the arrows look, Esc quits. BLEND, 0 to 1, stops the
//     morph.
#include <glad/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_BMP
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 192, CELLS = SIDE - 1 }; // the demo maps' samples each way, a metre apart
static const float WHITE_M = 0.15F * CELLS;

// Both follow surface.glsl, which has height_at, slope_at and normal_from.
static const char VERTEX_SHADER[] =
    "layout(location = 0) in ivec2 a_sample;\n"
    "uniform mat4 u_view_projection;\n"
    "out vec2 v_slope;\n"
    "void main() {\n"
    "    vec2 xz = (vec2(a_sample) - vec2(u_last) / 2.0) * u_cell;\n"
    "    vec3 position = vec3(xz.x, height_at(a_sample), xz.y);\n"
    "    gl_Position = u_view_projection * vec4(position, 1.0);\n"
    "    v_slope = slope_at(a_sample);\n"
    "}\n";
static const char FRAGMENT_SHADER[] =
    "in vec2 v_slope;\n"
    "out vec4 o_colour;\n"
    "const vec3 SUN = normalize(vec3(-2.0, 1.5, -1.0));\n"
    "void main() {\n"
    "    float light = max(dot(normal_from(v_slope), SUN), 0.0);\n"
    "    o_colour = vec4(vec3(0.1, 0.15, 0.2) + 0.9 * light, 1.0);\n"
    "}\n";

static bool fail(const char *what, const char *why) {
    fprintf(stderr, "example: %s: %s\n", what, why);
    return false;
}

// 1. A heightmap becomes a texture of floats: one texel a sample, in metres.
static bool load_heights(const char *path, GLenum unit) {
    int cols, rows, channels;
    stbi_uc *grey = stbi_load(path, &cols, &rows, &channels, 1);
    if (!grey || cols != SIDE || rows != SIDE) {
        stbi_image_free(grey);
        return fail(path, "not a picture of 192 x 192");
    }
    static float metres[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        metres[i] = (float)grey[i] / 255 * WHITE_M;
    stbi_image_free(grey);

    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST); // it has no mipmaps
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, SIDE, SIDE, 0, GL_RED, GL_FLOAT, metres);
    return true;
}

// 2. The mesh is flat, and never changes: a vertex is only a column and a row. Each cell is two
// triangles, split from north-west to south-east.
static void upload_grid(void) {
    static const GLint corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    static GLint samples[CELLS][CELLS][6][2];
    for (int row = 0; row < CELLS; row++)
        for (int col = 0; col < CELLS; col++)
            for (int i = 0; i < 6; i++) {
                samples[row][col][i][0] = col + corners[i][0];
                samples[row][col][i][1] = row + corners[i][1];
            }
    GLuint array, buffer;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof samples, samples, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribIPointer(0, 2, GL_INT, 0, NULL);
}

// 3. Each shader is surface.glsl and a few lines more.
static bool attach_shader(GLuint program, GLenum stage, const char *own_text) {
    static const char path[] = SOURCE_DIR "/shaders/surface.glsl";
    char surface[16384] = "", log[1024] = "";
    FILE *file = fopen(path, "r");
    if (!file)
        return fail(path, "cannot be opened");
    surface[fread(surface, 1, sizeof surface - 1, file)] = '\0';
    fclose(file);

    const GLchar *texts[] = {"#version 330 core\n#define HAS_VOIDS 0\n#line 1\n", surface,
                             own_text};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint is_compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return is_compiled ? true : fail(path, log);
}

static bool set_up(GLuint program) {
    if (!load_heights(SOURCE_DIR "/assets/Heightmap01.bmp", GL_TEXTURE0) ||
        !load_heights(SOURCE_DIR "/assets/Heightmap02.bmp", GL_TEXTURE1) ||
        !attach_shader(program, GL_VERTEX_SHADER, VERTEX_SHADER) ||
        !attach_shader(program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER))
        return false;
    upload_grid();
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "u_heights_a"), 0);
    glUniform1i(glGetUniformLocation(program, "u_heights_b"), 1);
    glUniform2i(glGetUniformLocation(program, "u_last"), SIDE - 1, SIDE - 1);
    glUniform2f(glGetUniformLocation(program, "u_cell"), 1, 1);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.45F, 0.6F, 0.8F, 1);
    return true;
}

static float axis(GLFWwindow *window, int positive, int negative) {
    return (float)(glfwGetKey(window, positive) - glfwGetKey(window, negative));
}

// 4. A frame changes two uniforms, the camera and the blend, and draws the same grid again.
static void run(GLFWwindow *window, GLuint program, const char *fixed_blend) {
    vec3 eye = {0, 90, 170};
    float yaw = 0, pitch = -0.5F, then_s = 0;
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        float now_s = (float)glfwGetTime(), step_s = now_s - then_s;
        then_s = now_s;
        yaw += axis(window, GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * step_s;
        pitch = glm_clamp(pitch + axis(window, GLFW_KEY_UP, GLFW_KEY_DOWN) * step_s, -1.5F, 1.5F);
        vec3 forward = {sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)};
        glm_vec3_muladds(forward, axis(window, GLFW_KEY_W, GLFW_KEY_S) * 50 * step_s, eye);

        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        mat4 view, projection, both;
        glm_look(eye, forward, GLM_YUP, view);
        glm_perspective(glm_rad(45), (float)width / (float)height, 0.5F, 2000, projection);
        glm_mat4_mul(projection, view, both);
        float blend = fixed_blend ? strtof(fixed_blend, NULL) : (1 - cosf(now_s)) / 2;
        glUniformMatrix4fv(glGetUniformLocation(program, "u_view_projection"), 1, GL_FALSE,
                           (const GLfloat *)both);
        glUniform2f(glGetUniformLocation(program, "u_weights"), 1 - blend, blend);

        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, 6 * CELLS * CELLS);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

int main(int argc, char **argv) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(960, 540, "terramorph example", NULL, NULL);
    if (!window) {
        fail("no window", "it needs a display and OpenGL 3.3");
        return EXIT_FAILURE;
    }
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    GLuint program = glCreateProgram();
    bool is_ready = set_up(program);
    if (is_ready)
        run(window, program, argc > 1 ? argv[1] : NULL);
    glfwTerminate();
    return is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
