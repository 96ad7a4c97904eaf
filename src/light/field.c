#include "light/field.h"

// The steps to the result from the brick at `place`, along one axis.
static int32_t distance_to_result(int32_t place) {
    return steps_between(place * BRICK_SIZE, BRICK_SIZE, RESULT_START, RESULT_END);
}

void karst_field_prepare(light_field *field) {
    uint16_t slots = SPARE_SLOTS;
    for (int32_t at = 0; at < FIELD_BRICKS; at++) {
        field->distances[at] = (int8_t)(distance_to_result(at % ROW_BRICKS) +
                                        distance_to_result(at / ROW_BRICKS % ROW_BRICKS) +
                                        distance_to_result(at / BAND_BRICKS));
        field->level_slots[at] = field->distances[at] ? (uint16_t)(at % SPARE_SLOTS) : slots++;
    }
}
