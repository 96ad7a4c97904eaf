// The strings that regenerate a saved world's terrain. An input's first byte picks a sound save,
// and the rest replace some of its strings: for each, a header and the new bytes.
#include "fuzz/harness.h"
#include "io/terrain_file/worlds.h"

typedef struct header {
    uint16_t string, size;
} header;

enum { KINDS = KARST_TERRAIN_VOLUME + 1 };

static test_save *sound_save(uint32_t number) {
    static test_save saves[2 * KINDS];
    number %= COUNT_OF(saves);
    test_save *save = &saves[number];
    if (save->count == 0) {
        const uint32_t layer = number < KINDS ? KARST_LAYER_BLOCKS : KARST_LAYER_GROUND;
        test_world *world = make_world((karst_terrain_kind)(number % KINDS), layer);
        *save = (test_save)NAMED_SAVE;
        assert_ok(create_save(save, &world->desc));
        close_save(save);
        destroy_world(world);
    }
    return save;
}

// Strings that every save has are seeds only once.
static bool is_new(const test_save *save, const test_string *string) {
    const test_string *first = find_string(sound_save(0), string->name);
    return save == sound_save(0) || !first || first->size != string->size;
}

void fuzz_make_seeds(void) {
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        const uint8_t number = (uint8_t)(kind + kind % 2 * KINDS);
        const test_save *save = sound_save(number);
        for (size_t i = 0; i < save->count; i++) {
            const test_string *string = &save->strings[i];
            const header head = {(uint16_t)i, (uint16_t)string->size};
            assert_int_equal(head.size, string->size);
            if (is_new(save, string)) {
                uint8_t input[1 + sizeof head + UINT16_MAX] = {number};
                memcpy(input + 1, &head, sizeof head);
                memcpy(input + 1 + sizeof head, string->bytes, head.size);
                fuzz_seed(input, 1 + sizeof head + head.size);
            }
        }
    }
}

static void replace_strings(test_save *save, const uint8_t *bytes, size_t size) {
    for (header head; save->count > 0 && size >= sizeof head;) {
        memcpy(&head, bytes, sizeof head);
        size -= sizeof head;
        const size_t length = head.size < size ? head.size : size;
        set_string(save, save->strings[head.string % save->count].name, bytes + sizeof head,
                   length);
        bytes += sizeof head + length;
        size -= length;
    }
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    if (size == 0) {
        return false;
    }
    allocation_log log = {0};
    test_save save = {.desc.allocator = fuzz_allocator(&log)};
    const test_save *sound = sound_save(bytes[0]);
    for (const test_string *each = sound->strings; each < sound->strings + sound->count; each++) {
        set_string(&save, each->name, each->bytes, each->size);
    }
    replace_strings(&save, bytes + 1, size - 1);
    const bool is_accepted = fuzz_accepted(open_save(&save, KARST_SAVE_READ, NULL), &save.error);
    discard_save(&save);
    assert_int_equal(log.bytes, 0);
    return is_accepted;
}
