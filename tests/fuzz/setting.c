// What is typed into a row of the panel, which the first byte chooses.
#include "options/setting.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Terrain terrain = {.grid = {2, 2, 1, 1}, .map_count = 2, .top_m = 10};
    if (size == 0)
        return 0;
    Setting rows[MAX_SETTINGS];
    int count = settings_of_tab((Tab)(TAB_MAPS + data[0] / 16 % (TAB_COUNT - TAB_MAPS)), rows);
    Setting setting = rows[data[0] % 16 % count];
    if (setting_widget(setting) != WIDGET_SLIDER && setting_widget(setting) != WIDGET_TEXT)
        return 0;
    char *text = text_of(data + 1, size - 1);
    Settings settings = {.options = options_defaults(), .terrain = &terrain};
    Error error = {0};
    if (!setting_type(setting, &settings, text, &error))
        insist(*error.text);
    else if (setting_widget(setting) == WIDGET_SLIDER)
        insist(setting_share(setting, &settings) >= 0 && setting_share(setting, &settings) <= 1);
    free(text);
    return 0;
}
