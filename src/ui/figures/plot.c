#include "ui/figures/plot.h"

static const Colour GRID_GREY = {230, 231, 234, 255};

// In points. A title may be longer than a short axis.
static const double TICK_LENGTH = 4, LABEL_GAP = 3, LEAST_TITLE_ROOM = 84;

// The share of the height that the lower of two plots has.
static const double LOWER_SHARE = 0.36;

static double title_room(const Page *page, const PlotAxis *axis) {
    if (!*axis->title.text)
        return 0;
    return page_is_cramped(page) ? LINE_HEIGHT - 2 : LINE_HEIGHT + 4;
}

double plot_room_left(Page *page, const Plot *plot) {
    return title_room(page, &plot->y) + axis_widest_label(page, &plot->y) + LABEL_GAP + TICK_LENGTH;
}

static double label_room_below(const PlotAxis *axis) {
    return axis->upright_room > 0 ? axis->upright_room + LABEL_GAP : LINE_HEIGHT - 1;
}

double plot_room_below(const Page *page, const Plot *plot) {
    return TICK_LENGTH + label_room_below(&plot->x) + title_room(page, &plot->x);
}

void plots_stack(Page *page, Area body, Plot *upper, Plot *lower) {
    body.right -= page_is_cramped(page) ? 2 : 8;
    body.bottom -= plot_room_below(page, lower ? lower : upper);
    upper->area = body;
    upper->shares_x = lower != NULL;
    if (lower) {
        lower->area = body;
        lower->area.top = body.bottom - LOWER_SHARE * area_height(body);
        upper->area.bottom = lower->area.top - (page_is_cramped(page) ? 10 : LINE_HEIGHT);
        axis_tick_upward(&lower->y, area_height(lower->area));
    }
    axis_tick_upward(&upper->y, area_height(upper->area));
    upper->room_left = fmax(plot_room_left(page, upper), lower ? plot_room_left(page, lower) : 0);
    upper->area.left += upper->room_left;
    if (lower) {
        lower->room_left = upper->room_left;
        lower->area.left = upper->area.left;
    }
}

void plot_draw_grid(Page *page, const Plot *plot) {
    Area area = plot->area;
    for (int i = 0; i < plot->x.count; i++)
        page_rule_down(page, plot_x(plot, plot->x.ticks[i].value), area.top, area.bottom,
                       GRID_GREY);
    for (int i = 0; i < plot->y.count; i++)
        page_rule_across(page, area.left, area.right, plot_y(plot, plot->y.ticks[i].value),
                         GRID_GREY);
}

void plot_draw_zero(Page *page, const Plot *plot) {
    page_rule_across(page, plot->area.left, plot->area.right, plot_y(plot, 0), GREY_INK);
}

// One that would run off the page is moved in, if there is the space.
static void label_x_tick(Page *page, const Plot *plot, const Tick *tick) {
    const double most_moved = 12;
    Xy at = {plot_x(plot, tick->value), plot->area.bottom + TICK_LENGTH};
    if (plot->x.upright_room > 0) {
        Lettering style = {
            .align = ALIGN_RIGHT, .max_width = plot->x.upright_room, .is_upright = true};
        letter(page, (Xy){at.x, at.y + LABEL_GAP}, style, tick->label.text);
        return;
    }
    Lettering style = {.align = ALIGN_CENTRE};
    double reach = letter_width(page, style, tick->label.text) / 2 + 3;
    double x = clamp(at.x, reach, page->width - reach);
    if (fabs(x - at.x) <= most_moved)
        letter(page, (Xy){x, at.y + LINE_HEIGHT / 2.0}, style, tick->label.text);
}

static void draw_x_axis(Page *page, const Plot *plot) {
    Area area = plot->area;
    for (int i = 0; i < plot->x.count; i++) {
        const Tick *tick = &plot->x.ticks[i];
        page_rule_down(page, plot_x(plot, tick->value), area.bottom, area.bottom + TICK_LENGTH,
                       DARK_INK);
        if (!plot->shares_x)
            label_x_tick(page, plot, tick);
    }
    if (plot->shares_x)
        return;
    Lettering style = {.align = ALIGN_CENTRE,
                       .max_width = fmax(area_width(area), LEAST_TITLE_ROOM)};
    double y = area.bottom + plot_room_below(page, plot) - letter_size(page) / 2 - 1;
    letter(page, (Xy){area_centre(area).x, y}, style, plot->x.title.text);
}

// On a short axis a title such as "Net volume (m³)" may keep only its unit.
static void title_y_axis(Page *page, const Plot *plot) {
    Lettering style = {.align = ALIGN_CENTRE, .is_upright = true};
    Label title = plot->y.title;
    double room = fmax(area_height(plot->area) + 8, plot->least_title_room);
    const char *bracket = strrchr(plot->y.title.text, '(');
    if (bracket && letter_width(page, style, title.text) > room)
        title = label_of("%.*s", (int)strcspn(bracket + 1, ")"), bracket + 1);
    double x = plot->area.left - plot->room_left + letter_size(page) / 2;
    letter(page, (Xy){x, area_centre(plot->area).y}, style, title.text);
}

void plot_draw_axes(Page *page, const Plot *plot) {
    Area area = plot->area;
    page_frame(page, area, DARK_INK);
    draw_x_axis(page, plot);
    for (int i = 0; i < plot->y.count; i++) {
        const Tick *tick = &plot->y.ticks[i];
        double y = plot_y(plot, tick->value);
        page_rule_across(page, area.left - TICK_LENGTH, area.left, y, DARK_INK);
        letter(page, (Xy){area.left - TICK_LENGTH - LABEL_GAP, y},
               (Lettering){.align = ALIGN_RIGHT}, tick->label.text);
    }
    title_y_axis(page, plot);
}
