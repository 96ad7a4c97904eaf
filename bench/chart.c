// Draws the first table of docs/performance.md as an SVG: karst-chart PAGE PICTURE. For each row
// that has a target, it shows the input on which Karst gains least.
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROW, RIVAL, TARGET, INPUT, FIRST_FIGURE, SETS = 2, CELLS = FIRST_FIGURE + SETS };
enum { ROW_LIMIT = 32, TEXT_LIMIT = 64, LINE_LIMIT = 1024 };
enum { WIDTH = 760, LEFT = 280, TOP = 44, PITCH = 38, BAR = 13, PER_DOUBLING = 72, MOST = 64 };

static const char *const set_names[SETS] = {"AVX-512", "AVX2"};
static const char *const colours[SETS] = {"#2563a8", "#8db8e3"};

typedef struct chart_row {
    char name[TEXT_LIMIT], rival[TEXT_LIMIT];
    double targets[SETS], ratios[SETS];
} chart_row;

static bool split_cells(char *line, char *cells[CELLS]) {
    for (int i = 0; i < CELLS; i++) {
        char *end = line[0] == '|' || i > 0 ? strchr(line + 1, '|') : NULL;
        if (!end) {
            return false;
        }
        *end = '\0';
        cells[i] = line + 1 + strspn(line + 1, " `");
        line = end;
    }
    return true;
}

// The number after a comma, as in "9.6, **5.2x**", or else the first.
static double last_number(const char *cell) {
    const char *comma = strchr(cell, ',');
    const char *text = comma ? strrchr(cell, ',') + 1 : cell;
    return strtod(text + strspn(text, " *"), NULL);
}

static void copy_text(char to[TEXT_LIMIT], const char *cell) {
    (void)snprintf(to, TEXT_LIMIT, "%.*s", (int)strcspn(cell, "`,"), cell);
}

static int read_rows(FILE *page, chart_row rows[ROW_LIMIT]) {
    int count = 0;
    bool has_target = false;
    for (char line[LINE_LIMIT], *cells[CELLS]; fgets(line, sizeof line, page);) {
        if (!split_cells(line, cells)) {
            if (count > 0) {
                break;
            }
            continue;
        }
        if (cells[ROW][0]) {
            has_target = count < ROW_LIMIT && strtod(cells[TARGET], NULL) > 0;
        }
        if (cells[ROW][0] && has_target) {
            rows[count] =
                (chart_row){.targets = {strtod(cells[TARGET], NULL), last_number(cells[TARGET])},
                            .ratios = {INFINITY, INFINITY}};
            copy_text(rows[count].name, cells[ROW]);
            copy_text(rows[count++].rival, cells[RIVAL]);
        }
        for (int set = 0; set < SETS && has_target; set++) {
            double *least = &rows[count - 1].ratios[set];
            *least = fmin(*least, last_number(cells[FIRST_FIGURE + set]));
        }
    }
    return count;
}

static double x_of(double ratio) {
    return LEFT + PER_DOUBLING * log2(fmax(ratio, 1));
}

static void draw_row(FILE *svg, const chart_row *row, int y) {
    fprintf(svg, "<text x='8' y='%d' font-weight='bold'>%s</text>\n", y + BAR - 2, row->name);
    fprintf(svg, "<text x='8' y='%d' fill='#555'>%s</text>\n", y + 2 * BAR - 1, row->rival);
    for (int set = 0; set < SETS; set++, y += BAR + 1) {
        const double end = x_of(row->ratios[set]), target = x_of(row->targets[set]);
        fprintf(svg, "<path d='M%d %dH%.0fv%dH%d' fill='%s'/>\n", LEFT, y, end, BAR, LEFT,
                colours[set]);
        fprintf(svg, "<path d='M%.0f %dv%d' stroke='#d9480f' stroke-width='3'/>\n", target, y, BAR);
        fprintf(svg, "<text x='%.0f' y='%d'>%gx</text>\n", fmax(end, target) + 6, y + BAR - 2,
                row->ratios[set]);
    }
}

static void draw(FILE *svg, const chart_row *rows, int count) {
    const int bottom = TOP + count * PITCH;
    fprintf(svg,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
            "font-family='sans-serif' font-size='12'>\n<rect width='100%%' height='100%%' "
            "fill='#fff'/>\n"
            "<text x='8' y='22' font-weight='bold'>Times faster, on the worst input</text>\n",
            WIDTH, bottom + 24);
    for (int key = 0; key <= SETS; key++) {
        const int x = LEFT + 100 * key;
        fprintf(svg, "<path d='M%d 11h%dv%dH%d' fill='%s'/><text x='%d' y='22'>%s</text>\n", x,
                key < SETS ? BAR : 3, BAR, x, key < SETS ? colours[key] : "#d9480f", x + BAR + 5,
                key < SETS ? set_names[key] : "Target");
    }
    for (int ratio = 1; ratio <= MOST; ratio *= 2) {
        fprintf(svg,
                "<path d='M%.0f %dV%d' stroke='#ddd'/>"
                "<text x='%.0f' y='%d' text-anchor='middle' fill='#555'>%dx</text>\n",
                x_of(ratio), TOP - 6, bottom, x_of(ratio), bottom + 14, ratio);
    }
    for (int i = 0; i < count; i++) {
        draw_row(svg, &rows[i], TOP + i * PITCH);
    }
    fputs("</svg>\n", svg);
}

int main(int argc, char **argv) {
    static chart_row rows[ROW_LIMIT];
    FILE *page = argc == 3 ? fopen(argv[1], "r") : NULL;
    const int count = page ? read_rows(page, rows) : 0;
    FILE *svg = page && fclose(page) == 0 && count > 0 ? fopen(argv[2], "w") : NULL;
    if (!svg) {
        fputs("usage: karst-chart PAGE PICTURE, where the page has a table of figures\n", stderr);
        return 1;
    }
    draw(svg, rows, count);
    return fclose(svg) != 0;
}
