#include "play/title.h"

#include "play/draw/words.h"

void title_write(GLFWwindow *glfw, const stage *s) {
    const game *g = s->game;
    char text[512];
    snprintf(text, sizeof text,
             "Karst | %.0f fps | %s | %s | %s%s | holding %s | facing %s | %s%s%s%s",
             1 / s->pace.mean, words_for_position(g).text, words_for_heading(g).text,
             player_state(&g->player), g->is_frozen ? ", frozen" : "", hotbar_name(&g->hotbar).text,
             words_for_target(g).text, words_for_hour(g).text, *s->terrain ? " | " : "", s->terrain,
             stage_pending(s) > 0 ? " | loading" : "");
    glfwSetWindowTitle(glfw, text);
}
